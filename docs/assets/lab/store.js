// Keeps the models' parts on the device. Unlike the Cache API, IndexedDB works without HTTPS too.
// Each model has a shelf, named as its folder in lab-model/: "" or "pochi/".

const PARTS = "parts";

export const folderOf = (shelf) => new URL(`../../../lab-model/${shelf}`, import.meta.url).href;

/** Where storage is blocked or full, this gives undefined, and the next visit downloads again. */
async function ask(mode, request) {
  let database;
  try {
    const opening = indexedDB.open("attnbook-lab");
    opening.onupgradeneeded = () => opening.result.createObjectStore(PARTS);
    database = await new Promise((resolve, reject) => {
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    });
    const transaction = database.transaction(PARTS, mode);
    const asked = request(transaction.objectStore(PARTS));
    // A full disk can let the request succeed, and only then abort its transaction.
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
    });
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

export async function storedNames(shelf) {
  const keys = (await ask("readonly", (parts) => parts.getAllKeys())) ?? [];
  const own = keys.filter((key) => key.replace(/[^/]*$/, "") === shelf);
  return own.map((key) => key.slice(shelf.length));
}

export const readPart = (shelf, name) => ask("readonly", (parts) => parts.get(shelf + name));
export const dropPart = (shelf, name) => ask("readwrite", (parts) => parts.delete(shelf + name));
export const storePart = (shelf, name, buffer) =>
  ask("readwrite", (parts) => parts.put(buffer, shelf + name));
