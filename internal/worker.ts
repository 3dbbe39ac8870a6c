// What every pool of workers needs: to hear of a worker's death, and to let an unused one go.

/** Long enough that a steady reader of results seldom has to wait for new workers. */
const IDLE_MILLISECONDS = 2000;

const moved = new WeakMap<object, ArrayBuffer[]>();

/** Marks a task's input or result, so that these arrays in it move between threads uncopied. */
export function moving<T extends object>(value: T, ...arrays: ArrayBufferView[]): T {
  const buffers = new Set(arrays.map(({ buffer }) => buffer));
  moved.set(value, [...buffers].filter((buffer) => buffer instanceof ArrayBuffer));
  return value;
}

/** The buffers that move with a value. */
export function buffersOf(value: unknown): ArrayBuffer[] {
  return moved.get(value as object) ?? [];
}

/** Starts a worker. `onFailure` hears if it cannot load, throws, or sends what cannot be read. */
export function startWorker<Message>(
  url: string,
  name: string,
  onMessage: (message: Message) => void,
  onFailure: (cause: string) => void,
): Worker {
  const worker = new Worker(url, { type: "module", name });
  worker.onmessage = ({ data }: MessageEvent<Message>) => onMessage(data);
  worker.onmessageerror = () => onFailure("its message could not be read");
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message);
  };
  return worker;
}

/**
 * Makes `close()` throw in the calling worker, since no event tells of a worker that closes itself.
 * Its source is also run as text, so it must use nothing from outside itself.
 */
export function forbidClosing(): void {
  globalThis.close = (): never => {
    throw new Error("it closed itself");
  };
}

/**
 * Calls back once workers have had no work for a while. A worker keeps its process alive, and nothing
 * tells an iterator that its reader has left.
 */
export class IdleTimer {
  readonly #onIdle: () => void;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(onIdle: () => void) {
    this.#onIdle = onIdle;
  }

  /** Notes that the work has run out. */
  start(): void {
    this.stop();
    this.#timer = setTimeout(this.#onIdle, IDLE_MILLISECONDS);
  }

  /** Notes that there is work again, or that the workers have ended. */
  stop(): void {
    clearTimeout(this.#timer);
  }
}
