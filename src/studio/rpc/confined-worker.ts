/**
 * A worker loaded from a URL obeys only its own response's headers, which a static host may not
 * send. One loaded from a blob inherits its maker's policy, so every worker starts from a blob.
 */
export class Worker extends globalThis.Worker {
  constructor(url: string | URL, options?: WorkerOptions) {
    const entry = `import ${JSON.stringify(new URL(url, import.meta.url).href)};`;
    const blob = URL.createObjectURL(new Blob([entry], { type: 'text/javascript' }));
    super(blob, { ...options, type: 'module' });
  }
}
