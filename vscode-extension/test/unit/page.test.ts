// The extension's page and its walkthrough, against the manifest and the files.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';

const root = path.resolve(__dirname, '../..');
const page = fs.readFileSync(`${root}/README.md`, 'utf8');
const steps = contributes.walkthroughs.flatMap((it) => it.steps);

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, capture = '']) => capture);
}

test("the page's tables list every command, and no other", () => {
  const firstCells = captures(page, /^\|(.*?)\|/gm).join();
  expect(new Set(captures(firstCells, /\*\*(.+?)\*\*/g))).toEqual(
    new Set(contributes.commands.map(({ title }) => title)),
  );
});

test('every picture that is named exists, and every one that exists is shown', () => {
  const named = [
    ...captures(page, /!\[.*?\]\((.+?)\)/g),
    ...steps.flatMap(({ media }) => Object.values(media.image)),
  ];
  const files = fs.readdirSync(`${root}/media/pictures`).map((it) => `media/pictures/${it}`);
  expect(new Set(named)).toEqual(new Set(files));
});
