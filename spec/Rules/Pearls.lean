import Rules.Pearls.Types
import Rules.Pearls.Pieces
import Rules.Pearls.Variant
import Rules.Pearls.Builtins
import Rules.Pearls.Table
import Rules.Pearls.Invariants
import Rules.Pearls.Setup
import Rules.Pearls.Situation
import Rules.Pearls.Score
import Rules.Pearls.Search
import Rules.Pearls.Claim
import Rules.Pearls.Tidy
import Rules.Pearls.Apply
import Rules.Pearls.View
import Rules.Pearls.Secrets

/-!
# The rules of pearls, P1 to P18

Read the files in the order above.
-/
