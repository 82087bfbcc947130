// function notReal() {}
const pattern = /[/{]function fake\(\) {/g, half = pattern.lastIndex / 2;
const text = `class Fake { ${[1].map((n) => `${n}}`)} }`;

export interface Shape<T = {}> extends Iterable<T> {
  area(): number;
  onDraw: () => void;
}

type Pick2<T> =
  | { a: T }
  | ((x: T) => void);

export function load(name: string): string;
export function load<T extends { id: string }>(name: T | string): { id: string } | string {
  if (half) {
    return text;
  }
  return name;
}

export default class Store<T> extends Map<string, T> {
  onClose: () => void;
  #save = async (key: string): Promise<void> => {
    this.delete(key);
  };
  get size(): number {
    return half ? load("a").length : 0;
  }
  *[Symbol.iterator]() {}
}

const Page = ({ name }: { name: string }) => (
  <p>Don't see https://example.org {name} <b>it's</b></p>
)
const handlers = {
  "key:down"(event: Event) {},
  up: function () {},
  double: (n: number) =>
    n * 2,
};
