import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

test.each([
  [
    'a.py',
    'import os, requests, subprocess\ndef f():\n  os.environ["KEY"]; open("x"); requests.get("u"); subprocess.run([])\n',
  ],
  [
    'a.go',
    'package a\nimport ("os"; "os/exec"; "net/http")\nfunc f() { os.Getenv("KEY"); os.ReadFile("x"); http.Get("u"); exec.Command("c") }\n',
  ],
  [
    'A.java',
    'import java.nio.file.Files; import java.net.*;\nclass A { void f() { System.getenv("KEY"); Files.delete(p); new Socket(); new ProcessBuilder(); } }',
  ],
  [
    'a.kt',
    'import java.io.File\nimport io.ktor.client.request.get\nfun f(file: File) { System.getenv("KEY"); file.readText(); client.get("u"); ProcessBuilder() }',
  ],
  [
    'a.rs',
    'use std::{env, fs};\nfn f() { env::var("KEY"); fs::read("x"); reqwest::get("u"); std::process::Command::new("c"); }',
  ],
])('finds each kind of side effect in %s', async (path, text) => {
  const { effects } = await (await projectOf({ [path]: text })).effects(path);
  const kinds = effects.map(({ kind, name }) => (kind === 'environment' ? name : kind));
  expect([...new Set(kinds)]).toEqual(['network', 'filesystem', 'process', 'KEY']);
});

test('a language without a graph says so', async () => {
  const project = await projectOf({ 'a.rb': 'def go; end\n', 'b.rb': "require './a'\ngo\n" });
  const { unknowns, risk } = await project.blast('a.rb');
  expect(unknowns).toMatchObject([{ path: 'a.rb', reason: expect.stringMatching(/Ruby.*no .*graph/) }]);
  expect(risk.level).not.toBe('low');
});

test.each(['Cargo.toml', 'pyproject.toml'])('a half-typed %s is named', async (path) => {
  const project = await projectOf({ [path]: '[package]\nname = ', 'a.py': '' });
  expect((await project.blast('a.py')).unknowns).toMatchObject([{ path, line: 2 }]);
});

test('a file saved on Windows gives the same graph', async () => {
  const files = { 'é.py': 'def größe(): pass\n', 'b.py': 's = "😀"\nfrom é import größe\ngröße()\n' };
  const saved = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]),
  );
  const { calls } = await (await projectOf(saved)).graph();
  expect(calls).toMatchObject([{ from: 'b.py', line: 3, symbol: 'größe', confidence: 'exact' }]);
});
