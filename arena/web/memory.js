// What the browser remembers. One that blocks storage throws at any use of it, and then remembers nothing.

function memory(storage) {
  const attempt = (action) => {
    try {
      return action(window[storage]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((store) => store.getItem(`arena.1.${key}`)) ?? "",
    set: (key, value) => attempt((store) => store.setItem(`arena.1.${key}`, value)),
  };
}

export const thisTab = memory("sessionStorage");
export const thisBrowser = memory("localStorage");
