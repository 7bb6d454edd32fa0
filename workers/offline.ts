/** The service worker: serves the whole build from a cache, with headers that a host may lack. */
import { clientsClaim } from 'workbox-core';
import { addPlugins, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { HEADERS } from '../src/support/security-policy.ts';

declare const self: { __WB_MANIFEST: PrecacheEntry[] };

async function withHeaders({ response }: { response: Response }): Promise<Response> {
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}

addPlugins([{ handlerWillRespond: withHeaders }]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
// Claims the first visit's page. There is no skipWaiting, so an update never claims an open one.
clientsClaim();
