/** Installs the service worker that lets the studio work offline after one visit. */

/**
 * A new version is fetched in the background, and takes over only once every tab of the old one
 * is closed, so it can never interrupt a run. `onUpdate` hears that one is waiting, and `onReady`
 * that the first has been stored.
 */
export async function keepOffline(onUpdate: () => void, onReady?: () => void): Promise<void> {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  navigator.serviceWorker.addEventListener('controllerchange', () => onReady?.(), { once: true });
  // Some private windows refuse service workers. The studio then simply needs its host.
  const registration = await navigator.serviceWorker.register('./offline.js').catch(() => null);
  if (!registration) return;

  const announce = (): void => {
    if (registration.waiting && registration.active) onUpdate();
  };
  announce();
  registration.addEventListener('updatefound', () => {
    registration.installing?.addEventListener('statechange', announce);
  });
}
