/** Some of plotly's dependencies read Node's `global` as they load. */
Object.assign(globalThis, { global: globalThis });
