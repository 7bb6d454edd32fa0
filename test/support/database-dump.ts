/**
 * The whole database as JSON, and back. Each function uses nothing outside itself, so it can be
 * run in a page, and knows nothing of the schema, so it outlives changes to it.
 */

export async function dumpDatabase() {
  const resultOf = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await resultOf(indexedDB.open('unbraid'));
  const stores = [];
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
    stores.push({ name, keyPath: store.keyPath, keys, values });
  }
  database.close();
  return JSON.stringify({ version: database.version, stores }, (_, value) => {
    if (value instanceof Float32Array) return { $floats: [...value] };
    if (!(value instanceof ArrayBuffer)) return value;
    return {
      $bytes: btoa(Array.from(new Uint8Array(value), (n) => String.fromCharCode(n)).join('')),
    };
  });
}

export function restoreDatabase(dump) {
  const { version, stores } = JSON.parse(dump, (_, value) => {
    if (value?.$floats) return Float32Array.from(value.$floats);
    if (value?.$bytes) return Uint8Array.from(atob(value.$bytes), (c) => c.charCodeAt(0)).buffer;
    return value;
  });
  const request = indexedDB.open('unbraid', version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, keys, values } of stores) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const [row, value] of values.entries())
        store.put(value, keyPath ? undefined : keys[row]);
    }
  };
  return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
}
