import type { Platform } from "./platform";

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency,
  spawn({ inBrowser }, onMessage, onError) {
    const worker = inBrowser();
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) => onError(new Error(message ?? "a worker's script did not load"));
    return { post: (message) => worker.postMessage(message), terminate: async () => worker.terminate() };
  },
  serve(answer) {
    self.onmessage = async ({ data }) => self.postMessage(await answer(data));
  },
  // Unlike a timer, a message is not throttled in a hidden tab.
  pause: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(undefined);
    }),
};
