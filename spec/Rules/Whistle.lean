import Rules.Whistle.Types
import Rules.Whistle.Variant
import Rules.Whistle.Invariants
import Rules.Whistle.Setup
import Rules.Whistle.Move
import Rules.Whistle.Turn
import Rules.Whistle.Apply
import Rules.Whistle.View
import Rules.Whistle.Secrets
import Rules.Whistle.StandardBoard

/-!
# The rules of whistle, W1 to W16

Read the files in the order above.
-/
