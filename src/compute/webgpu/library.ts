/** WGSL that any shader may call. What a shader leaves unused costs it nothing. */

/** Combines one value from each of `team` neighbouring lanes. Every lane must call it. */
const teamReduction = (name: string, combined: string): string => /* wgsl */ `
  fn ${name}(value: f32, lane: u32, team: u32) -> f32 {
    workgroupBarrier();
    partials[lane] = value;
    for (var gap = team / 2u; gap > 0u; gap /= 2u) {
      workgroupBarrier();
      if ((lane & (team - 1u)) < gap) {
        let a = partials[lane];
        let b = partials[lane + gap];
        partials[lane] = ${combined};
      }
    }
    workgroupBarrier();
    return partials[lane & ~(team - 1u)];
  }`;

export const LIBRARY = /* wgsl */ `
  // WGSL may assume that no infinity occurs.
  const LOWEST = -1e30f;

  var<workgroup> partials: array<f32, LANES>;
  var<workgroup> leftTile: array<vec4f, 64 * 5>;
  var<workgroup> rightTile: array<vec4f, 64 * 5>;

  ${teamReduction('teamSum', 'a + b')}
  ${teamReduction('teamMax', 'max(a, b)')}

  // Metal's tanh overflows to NaN above 44.
  fn safeTanh(x: f32) -> f32 { return tanh(clamp(x, -15.0, 15.0)); }

  fn sigmoid(x: f32) -> f32 { return 1.0 / (1.0 + exp(min(-x, 80.0))); }

  // The standard normal distribution function, by Abramowitz and Stegun's 7.1.26 for erf.
  fn normalBelow(x: f32) -> f32 {
    let t = 1.0 / (1.0 + 0.3275911 * 0.70710678 * abs(x));
    let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741
      + t * (-1.453152027 + t * 1.061405429))));
    let tail = 0.5 * series * exp(-0.5 * x * x);
    return select(1.0 - tail, tail, x < 0.0);
  }
`;
