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

  /** Resolves just after the first frame that is drawn with `isReady` true. */
  const painted = (isReady) =>
    new Promise((resolve) => {
      const onFrame = () => {
        if (!isReady()) return requestAnimationFrame(onFrame);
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
  function time(type, isReady) {
    timing = new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: true })).then(
      async ({ timeStamp }) => (await painted(isReady)) - timeStamp,
    );
  }

  globalThis.bench = {
    current: () => painted(isCurrent),
    firstCluster: painted(() => document.querySelector('[data-node]')),
    timeResult(type) {
      const before = requests;
      time(type, () => requests > before && isCurrent());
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
