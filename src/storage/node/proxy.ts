/** Node's own `fetch` ignores the variables that name a proxy. */
import { InputError } from '../../support/errors.ts';

/** The variables are read at the first request, so a wrong one does not keep a cached file back. */
export function fetchThroughProxy(env = process.env): typeof fetch {
  let chosen: Promise<typeof fetch> | undefined;
  return async (url, init) => (await (chosen ??= fetchFor(env)))(url, init);
}

async function fetchFor(env: NodeJS.ProcessEnv): Promise<typeof fetch> {
  const variable = (name: string): string => env[name.toLowerCase()] || env[name] || '';
  const [httpProxy, httpsProxy] = ['HTTP_PROXY', 'HTTPS_PROXY'].map((name) => {
    // People leave the scheme out, and curl lets them.
    const url = variable(name).replace(/^(?=.)(?!\w+:\/\/)/, 'http://');
    if (url === '' || (/^https?:/i.test(url) && URL.canParse(url))) return url;
    throw new InputError(`${name} must be an address such as http://proxy.example:3128.`);
  });
  if (!httpProxy && !httpsProxy) return fetch;
  // It is CommonJS, so once bundled it has only a default export.
  const undici = (await import('undici')).default as unknown as typeof import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: variable('NO_PROXY'),
  });
  const through = (url: string, init?: object): unknown =>
    undici.fetch(url, { ...init, dispatcher });
  return through as typeof fetch;
}
