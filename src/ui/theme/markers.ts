/** The marker of each style. Seven shapes against eight colours tell 56 styles apart. */

interface Marker {
  /** Plotly's name for it. */
  symbol: string;
  /** An SVG path round the origin, with about the area of a unit circle. */
  path: string;
}

const MARKERS: Marker[] = [
  { symbol: 'circle', path: 'M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z' },
  { symbol: 'triangle-up', path: 'M0-1.3L1.25 .9H-1.25Z' },
  { symbol: 'square', path: 'M-.88-.88H.88V.88H-.88Z' },
  { symbol: 'diamond', path: 'M0-1.28L1.28 0L0 1.28L-1.28 0Z' },
  { symbol: 'cross', path: 'M-.4-1.2H.4V-.4H1.2V.4H.4V1.2H-.4V.4H-1.2V-.4H-.4Z' },
  { symbol: 'triangle-down', path: 'M0 1.3L1.25-.9H-1.25Z' },
  {
    symbol: 'x',
    path: 'M0-.57L.57-1.13L1.13-.57L.57 0L1.13 .57L.57 1.13L0 .57L-.57 1.13L-1.13 .57L-.57 0L-1.13-.57L-.57-1.13Z',
  },
];

export function markerOf(style: number): Marker {
  return MARKERS[style % MARKERS.length];
}
