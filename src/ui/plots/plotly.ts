/** Plotly with only the traces that we draw, none of which evaluates code. Import it lazily. */
import './node-global.ts';
import bar from 'plotly.js/lib/bar';
import Plotly from 'plotly.js/lib/core';

Plotly.register([bar]);

export default Plotly;
