import Rules.Common

/-!
# The seeded shuffle

The rules take any shuffle. This is the one that the library uses, with SHAKE-256 as FIPS 202
defines it.
-/

namespace Driver

/-- Keccak's state is 25 lanes of 64 bits. Lane `(x, y)` has the index `x + 5 * y`. -/
abbrev Lanes := Array UInt64

def rotate (lane bits : UInt64) : UInt64 :=
  lane <<< bits ||| lane >>> (64 - bits)

/-- What each of the 24 rounds adds to the first lane. The bits come from a shift register. -/
def roundConstants : Array UInt64 := Id.run do
  let mut constants := #[]
  let mut register : UInt8 := 1
  for _ in [0:24] do
    let mut constant : UInt64 := 0
    for j in [0:7] do
      constant := constant ||| (register &&& 1).toUInt64 <<< (2 ^ j - 1).toUInt64
      register := register <<< 1 ^^^ (register >>> 7) * 0x71
    constants := constants.push constant
  return constants

/-- For each lane, the lane that moves there, and by how many bits it is rotated on the way. -/
def sources : Array (Nat × UInt64) := Id.run do
  let mut sources := Array.replicate 25 (0, 0)
  let mut (x, y) := (1, 0)
  for t in [0:24] do
    let source := x + 5 * y
    (x, y) := (y, (2 * x + 3 * y) % 5)
    sources := sources.set! (x + 5 * y) (source, ((t + 1) * (t + 2) / 2 % 64).toUInt64)
  return sources

/-- One round of Keccak-f[1600]: the steps θ, then ρ and π, then χ and ι. -/
def keccakRound (a : Lanes) (constant : UInt64) : Lanes :=
  let parity := (Array.range 5).map fun x =>
    a[x]! ^^^ a[x + 5]! ^^^ a[x + 10]! ^^^ a[x + 15]! ^^^ a[x + 20]!
  let b := sources.map fun (i, bits) =>
    rotate (a[i]! ^^^ parity[(i + 4) % 5]! ^^^ rotate parity[(i + 1) % 5]! 1) bits
  let mixed := b.mapIdx fun i lane =>
    let row := i / 5 * 5
    lane ^^^ (~~~b[row + (i + 1) % 5]! &&& b[row + (i + 2) % 5]!)
  mixed.modify 0 (· ^^^ constant)

def keccak (a : Lanes) : Lanes :=
  roundConstants.foldl keccakRound a

/-- The first `count` bytes of SHAKE-256 of the message. -/
def shake256 (message : ByteArray) (count : Nat) : Array UInt8 := Id.run do
  let rate := 136
  let shift (i : Nat) := (i % 8 * 8).toUInt64
  let add (a : Lanes) (i : Nat) (byte : UInt8) := a.modify (i / 8) (· ^^^ byte.toUInt64 <<< shift i)
  let mut a : Lanes := .replicate 25 0
  for i in [0:message.size] do
    a := add a (i % rate) message[i]!
    if (i + 1) % rate = 0 then a := keccak a
  a := add (add a (message.size % rate) 0x1F) (rate - 1) 0x80
  let mut bytes := #[]
  for i in [0:count] do
    if i % rate = 0 then a := keccak a
    bytes := bytes.push (a[i % rate / 8]! >>> shift i).toUInt8
  return bytes

/-- Each item gets 8 bytes as its key. The sort is stable, so equal keys keep their order. -/
def seededShuffle (seed : String) : Shuffle := fun label items =>
  let bytes := shake256 s!"piggyrules/{label}/{seed}".toUTF8 (8 * items.length)
  let key (i : Nat) : UInt64 := bytes.foldl (· <<< 8 ||| ·.toUInt64) 0 (8 * i) (8 * i + 8)
  let keyed := items.mapIdx fun i item => (key i, item)
  (keyed.mergeSort (·.1 ≤ ·.1)).map (·.2)

end Driver
