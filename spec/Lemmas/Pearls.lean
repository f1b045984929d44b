import Lemmas.Pearls.Lists
import Lemmas.Pearls.Pieces
import Lemmas.Pearls.Moves
import Lemmas.Pearls.Sound
import Lemmas.Pearls.Table
import Lemmas.Pearls.Waiting
import Lemmas.Pearls.Live
import Lemmas.Pearls.Situation
import Lemmas.Pearls.Legal
import Lemmas.Pearls.Ending
import Lemmas.Pearls.Views
import Lemmas.Pearls.Secrets
import Lemmas.Pearls.Examples

/-! All the lemmas behind `Theorems/Pearls.lean`. Each file builds only on those above it. -/
