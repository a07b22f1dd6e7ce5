// The worker that downloads one stage. Unpacking here holds up no tap, and its memory goes when it ends.
import "./release.js";

self.onmessage = ({ data: stage }) =>
  downloads
    .fetch(stage, (bytes) => postMessage({ bytes }))
    .then(
      () => postMessage({}),
      ({ name, message }) => postMessage({ failed: { name, message } }),
    );
