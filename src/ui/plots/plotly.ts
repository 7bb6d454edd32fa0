/** Plotly's core, which draws lines and points and evaluates no code. Import it lazily. */
export { default } from 'plotly.js/lib/core';
