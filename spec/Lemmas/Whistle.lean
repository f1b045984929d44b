import Lemmas.Whistle.Defaults
import Lemmas.Whistle.Ending
import Lemmas.Whistle.Secrets
import Lemmas.Whistle.StandardBoard

/-! All the lemmas behind `Theorems/Whistle.lean`. -/
