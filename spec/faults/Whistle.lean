import Rules.Whistle
import faults.Common

/-! What the refutations in `whistle-model.toml` are written with. No fault makes these false. -/

namespace Whistle

/-- The standard game for two. Seat 0 starts on 0 and seat 1 on 12, and spares lie on 6 and 18. -/
def two : Setup := setUp .standard 2

/-- A game for two on three spaces, which the first apple wins. -/
def tiny : Setup := setUp (players := 2) { Variant.standard with
  track := 3, feedBoxes := [0], piglets := 2, applesPerBox := 1, applesToWin := 1, cards := [1, 2] }

/-- A game for two with a hand of two cards. -/
def short : Setup := setUp { Variant.standard with cards := [1, 2] } 2

/-- The standard game for two, begun with this card face down. -/
def laying (card : Nat) : Setup := { two with situation := { laid := card } }

def after (g : Setup) (actions : List Action) : State :=
  (play g (firstState g) actions).toOption.getD (firstState g)

def stepFrom (g : Setup) (s : State) (action : Action) : Step State Event :=
  (apply g s action).toOption.getD ⟨s, []⟩

theorem reached (g : Setup) (actions : List Action) : Reachable g (after g actions) := by
  unfold after
  cases played : play g (firstState g) actions
  · exact ⟨[], rfl⟩
  · exact ⟨actions, played⟩

/-- A game in which every action is refused never ends. -/
theorem stuck {g : Setup} {s : State}
    (ends : ∃ actions last, play g s actions = .ok last ∧ last.phase = .over)
    (refused : ∀ action, apply g s action = .error .gameOver) : s.phase = .over := by
  obtain ⟨_ | _, last, played, over⟩ := ends <;> simp_all [play]

end Whistle
