// The failures that a page tells apart by name. Any other is a download's.

export const failure = (name, details) => Object.assign(new Error(name), { name }, details);

/** What `allocate` returns. Each browser has its own error for memory that it will not give. */
export function memoryFor(allocate) {
  try {
    return allocate();
  } catch {
    throw failure("LowMemory");
  }
}
