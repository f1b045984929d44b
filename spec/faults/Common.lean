import Rules.Common

/-! What the refutations of both games share. -/

/-- A statement that Lean finds false by running the rules. -/
theorem wrong {p : Prop} (claimed : p) (refuted : ¬ p := by decide +kernel) : False :=
  refuted claimed

/-- A statement that Lean finds true by running the rules. -/
macro "checked" : term => `(by decide +kernel)

deriving instance DecidableEq for Except

instance {ε α : Type} : (outcome : Except ε α) → Decidable (∃ step, outcome = .ok step)
  | .ok step => isTrue ⟨step, rfl⟩
  | .error _ => isFalse nofun
