// Runs in the page before its own code. It watches the messages to and from the worker to know when what is on
// screen is current, so the page needs no hooks for the benchmarks.
(() => {
  /** The queries whose answers are "the result". Suggestions and analyses may follow later. */
  const RESULT = /^(cluster|pod|node|timeline)\./;
  /** For each open query, the stamp that it waits for and the last that it got. */
  const queries = new Map();
  let requests = 0;
  let longestTask = 0;
  let timing;
  /** Frames to ask for at the worker's next message. */
  const waiting = [];

  const NativeWorker = Worker;
  globalThis.Worker = class extends NativeWorker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        for (const { id, stamp } of data.answers ?? []) {
          const query = queries.get(id);
          if (query?.mode === 'watch') query.got = stamp;
          else queries.delete(id);
        }
        for (const onFrame of waiting.splice(0)) requestAnimationFrame(onFrame);
      });
    }

    postMessage(request) {
      const { type, id, stamp, mode, name } = request;
      if (type === 'cancel') queries.delete(id);
      if (type === 'query' && RESULT.test(name)) queries.set(id, { mode, wanted: stamp, got: 0 });
      if (type === 'scenario' || type === 'seek') for (const query of queries.values()) query.wanted = stamp;
      if (stamp) requests++;
      super.postMessage(request);
    }
  };

  const isCurrent = () =>
    document.documentElement.dataset.run === 'done' && [...queries.values()].every(({ wanted, got }) => got >= wanted);

  const atNextFrame = (onFrame) => requestAnimationFrame(onFrame);
  /** Only the worker can make a result current. Asking for every frame meanwhile would hold up the one that shows it. */
  const afterNextMessage = (onFrame) => waiting.push(onFrame);

  /** Resolves just after the first frame that is drawn with `isReady` true. */
  const painted = (isReady, lookAgain = atNextFrame) =>
    new Promise((resolve) => {
      const onFrame = () => {
        if (!isReady()) return lookAgain(onFrame);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
      };
      requestAnimationFrame(onFrame);
    });

  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });

  /** Starts the clock at the next event of this type. */
  function time(type, isReady, lookAgain) {
    timing = new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: true })).then(
      async ({ timeStamp }) => (await painted(isReady, lookAgain)) - timeStamp,
    );
  }

  globalThis.bench = {
    current: () => painted(isCurrent),
    firstCluster: painted(() => document.querySelector('[data-node]')),
    timeResult(type) {
      const before = requests;
      time(type, () => requests > before && isCurrent(), afterNextMessage);
    },
    timeDialog: (type, title) => time(type, () => document.querySelector('dialog[open]')?.textContent.includes(title)),
    timing: () => timing,
    /** 0 if there was none over 50 ms: the browser reports no others. */
    takeLongestTask() {
      const longest = longestTask;
      longestTask = 0;
      return longest;
    },
  };
})();
