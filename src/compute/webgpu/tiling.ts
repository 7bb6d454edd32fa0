/** How products are cut into workgroups. Which way is best differs from one GPU to the next. */
export interface Tiling {
  largestTile: number;
  /** A product takes smaller tiles until it has this many workgroups. */
  enoughGroups: number;
}

/** The first suits a laptop. Tiles travel as uniforms, so trying another compiles nothing. */
export const TILINGS: readonly Tiling[] = [
  { largestTile: 64, enoughGroups: 64 },
  { largestTile: 64, enoughGroups: 256 },
  { largestTile: 64, enoughGroups: 1024 },
  { largestTile: 32, enoughGroups: 256 },
];

/** That of the current device. */
export const tiling: Tiling = { ...TILINGS[0] };

export function setTiling(chosen: Tiling): void {
  Object.assign(tiling, chosen);
}
