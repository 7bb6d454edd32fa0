/** A line of parts that each want to change the screen, served one at a time. */
export class Turns {
  readonly #waiting = new Map<symbol, () => void>();
  readonly #afterPaint: (next: () => void) => void;
  #holder: symbol | 'painting' | null = null;

  constructor(afterPaint: (next: () => void) => void) {
    this.#afterPaint = afterPaint;
  }

  /** A part that already waits keeps its place, and makes only its newest change. */
  ask(part: symbol, change: () => void): void {
    this.#waiting.set(part, change);
    if (this.#holder === null) this.#serveNext();
  }

  /** Says that a part's change is made. The next begins once it has been painted. */
  end(part: symbol): void {
    if (this.#holder !== part) return;
    this.#holder = 'painting';
    this.#afterPaint(() => this.#serveNext());
  }

  leave(part: symbol): void {
    this.#waiting.delete(part);
    this.end(part);
  }

  #serveNext(): void {
    const [part, change] = this.#waiting.entries().next().value ?? [null];
    this.#holder = part;
    if (part) this.#waiting.delete(part);
    change?.();
  }
}
