// Small validators for whatever comes from a link or a saved file. Each returns the value, or throws.

export type Check<T> = (value: unknown) => T;

export function insist(condition: unknown): asserts condition {
  if (!condition) throw new TypeError("Not a valid state");
}

export const flag: Check<boolean> = (value) => {
  insist(typeof value === "boolean");
  return value;
};

export const text: Check<string> = (value) => {
  insist(typeof value === "string");
  return value;
};

export const number =
  (low = -Number.MAX_VALUE, high = Number.MAX_VALUE): Check<number> =>
  (value) => {
    insist(typeof value === "number" && value >= low && value <= high);
    return value;
  };

export const positive = number(Number.MIN_VALUE);

export const whole =
  (low = 0, high = 1e9): Check<number> =>
  (value) => {
    insist(Number.isInteger(value));
    return number(low, high)(value);
  };

export const oneOf =
  <const T>(...allowed: T[]): Check<T> =>
  (value) => {
    insist(allowed.includes(value as T));
    return value as T;
  };

export const orNull =
  <T>(check: Check<T>): Check<T | null> =>
  (value) =>
    value === null ? null : check(value);

export const listOf =
  <T>(check: Check<T>, longest = Infinity): Check<T[]> =>
  (value) => {
    insist(Array.isArray(value) && value.length <= longest);
    return value.map((item) => check(item));
  };

export const pairOf =
  <T>(check: Check<T>): Check<[T, T]> =>
  (value) => {
    insist(Array.isArray(value) && value.length === 2);
    return [check(value[0]), check(value[1])];
  };

export const shaped =
  <T extends object>(checks: { [K in keyof T]: Check<T[K]> }): Check<T> =>
  (value) => {
    insist(typeof value === "object" && value !== null);
    const entries = Object.entries<Check<unknown>>(checks);
    return Object.fromEntries(entries.map(([key, check]) => [key, check((value as never)[key])])) as T;
  };

export function passes<T>(check: Check<T>, value: unknown): boolean {
  try {
    check(value);
    return true;
  } catch {
    return false;
  }
}
