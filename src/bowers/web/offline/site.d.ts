/** What the build writes before service-worker.js. `pages` gives each path's HTML, and `files` its hash. */
declare const SITE: {
  version: string;
  index: string;
  manifest: string;
  pages: Record<string, string>;
  files: Record<string, string>;
};
