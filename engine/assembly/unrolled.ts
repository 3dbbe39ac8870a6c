// The innermost loops, which engine/unrolled writes at run time and describes.

export declare function sample1(steps: u32, notes: usize): usize;
export declare function sample2(steps: u32, notes: usize): usize;
export declare function sample3(steps: u32, notes: usize): usize;
export declare function sample4(steps: u32, notes: usize): usize;

export declare function updatePair(
  pair: usize, wordRow: usize, noise: usize, log: usize,
  unit: f32, perUnit: f32, betaUnits: f32, tokensPerUnit: f32,
): i32;

export declare function inferPair(pair: usize, wordRow: usize, one: f32, count: f32): void;
