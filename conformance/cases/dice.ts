import { createHash } from 'node:crypto';

/** Repeatable choices: the same seed always gives the same throws. */
export class Dice {
  #block: Buffer;
  #offset = 0;

  constructor(seed: string) {
    this.#block = createHash('sha512').update(seed).digest();
  }

  #fraction(): number {
    if (this.#offset === this.#block.length) {
      this.#block = createHash('sha512').update(this.#block).digest();
      this.#offset = 0;
    }
    this.#offset += 4;
    return this.#block.readUInt32BE(this.#offset - 4) / 2 ** 32;
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.#fraction() * (high + 1 - low));
  }

  odds(probability: number): boolean {
    return this.#fraction() < probability;
  }

  oneOf<const Item>(...items: Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** The value or, otherwise, nothing: JSON leaves such a field out. */
  maybe<const Value>(probability: number, value: Value): Value | undefined {
    return this.odds(probability) ? value : undefined;
  }

  subset<Item>(items: readonly Item[], probability = 0.5): Item[] {
    return items.filter(() => this.odds(probability));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const keyed = items.map((item) => ({ item, key: this.#fraction() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** From one to `most` different items. */
  few<Item>(items: readonly Item[], most: number): Item[] {
    return this.shuffled(items).slice(0, this.between(1, most));
  }

  list<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }
}
