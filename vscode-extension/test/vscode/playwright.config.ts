import { defineConfig } from '@playwright/test';
import which from 'which';
import { resultsFolder } from '../paths';

export default defineConfig({
  outputDir: resultsFolder,
  reporter: 'list',
  workers: 1,
  // Generous, for loaded machines: every wait is on a condition, so only a failure takes this long.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  maxFailures: 3,
  use: {
    launchOptions: {
      executablePath: which.sync('chromium'),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
