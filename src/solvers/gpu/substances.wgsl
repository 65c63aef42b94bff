// A particle's substance is in the lowest bits of its position's fourth number, since some passes
// have no binding to spare. The renderer uses this file too.

// In place of that number, in a slot that holds no particle.
const DEAD = -1e30;

fn is_dead(number: f32) -> bool { return number < 0.5 * DEAD; }

fn substance_in(number: f32) -> u32 { return bitcast<u32>(number) & 15u; }

// Under `mpm` the next bits are a particle's own, for the pattern that it is drawn with.
fn seed_in(number: f32) -> u32 { return (bitcast<u32>(number) >> 4u) & 1023u; }

fn with_seed(number: f32, id: u32) -> f32 { return bitcast<f32>((bitcast<u32>(number) & ~(1023u << 4u)) | (((id * 0x9e3779b9u) >> 22u) << 4u)); }

// It is kept away from the smallest numbers, which a GPU may take for 0.
fn with_substance(number: f32, substance: u32) -> f32 { return bitcast<f32>((bitcast<u32>(select(number, 1e-30, abs(number) < 1e-30)) & ~15u) | substance); }
