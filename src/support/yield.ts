/**
 * Lets waiting messages and signals be handled. A timer would be throttled in a hidden tab and an
 * animation frame would never come, so a browser yields through a message to itself.
 */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') {
      setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
