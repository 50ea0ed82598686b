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
