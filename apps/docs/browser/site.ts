import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import sirv from "sirv";

export interface Site {
  /** The home page's address, which ends in a slash. */
  readonly url: string;
  readonly browser: Browser;
  close(): Promise<void>;
}

/** Serves a built site on localhost, under the base path it was built for, and starts the `chromium` on PATH. */
export async function openSite(directory: string): Promise<Site> {
  const base =
    readFileSync(join(directory, "index.html"), "utf8").match(/href="([^"]*)logo\.svg"/)?.[1] ?? "/";
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const files = sirv(directory, { etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
