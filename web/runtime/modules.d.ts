// What the build provides (tools/bundle.mjs).

declare module "svmlab:catalogues" {
  const catalogues: Record<"en" | "zh-CN", Record<string, string>>;
  export default catalogues;
}

/** Python's reply to `{"op": "opening"}`, computed at build time. */
declare module "svmlab:opening" {
  const opening: unknown;
  export default opening;
}

/** worker.ts, bundled. */
declare module "svmlab:worker" {
  const source: string;
  export default source;
}

declare module "*.css";
