import Rules.Pearls
import faults.Common

/-! What the refutations in `pearls-model.toml` are written with. No fault makes these false. -/

namespace Pearls

/-- A game for two. The heap is mud, blue and red, and the first card asks for blue. -/
def tiny : Setup where
  players := 2
  variant := {
    display := 1, keep := .one, penalty := true, joker := none, cardsInPlay := [(2, 3)]
    colors := ["blue", "red"], tiles := [⟨mud, 1⟩, ⟨["blue"], 1⟩, ⟨["red"], 1⟩]
    cards := [⟨["blue"], 1, 1⟩, ⟨["red"], 2, 1⟩, ⟨["blue", "red"], 3, 1⟩] }

def unshuffled : Shuffle := fun _ items => items

theorem fair : Shuffle.Permutes unshuffled := fun _ _ => .refl _

def first : State := firstState tiny unshuffled

def after (actions : List Action) : State :=
  (play tiny unshuffled first actions).toOption.getD first

def stepFrom (s : State) (action : Action) : Step State Event :=
  (apply tiny unshuffled s action).toOption.getD ⟨s, []⟩

theorem reached (actions : List Action) : Reachable tiny unshuffled (after actions) := by
  unfold after
  cases played : play tiny unshuffled first actions
  · exact ⟨[], rfl⟩
  · exact ⟨actions, played⟩

/-- Seat 0 wins the first card. -/
def firstRound : List Action := [.dig 0 1, .stow 0, .claim 0 0]

theorem same : Setup.Alike tiny tiny := ⟨rfl, rfl⟩

/-- Nobody can tell the first state from one with its three tiles in another order. -/
theorem reordered (a b c : Tile)
    (full : [true, true, true] = first.heap.map Option.isSome := by decide +kernel) :
    Alike none first { first with heap := [a, b, c].map some } :=
  ⟨rfl, full, fun _ held => (nomatch List.eq_of_mem_replicate held), rfl, rfl, rfl, nofun, nofun⟩

/-- A game in which every action is refused never ends. -/
theorem stuck {s : State}
    (ends : ∃ actions last, play tiny unshuffled s actions = .ok last ∧ last.phase = .over)
    (refused : ∀ action, apply tiny unshuffled s action = .error .gameOver) : s.phase = .over := by
  obtain ⟨_ | _, last, played, over⟩ := ends <;> simp_all [play]

end Pearls
