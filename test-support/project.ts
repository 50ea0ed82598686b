import { openProject } from '@cograph/core';
import { onTestFinished } from 'vitest';
import { type Files, makeFolder } from './folders.js';

/** Opens a project that closes when the test ends. */
export async function openAt(root: string, options = {}) {
  const project = await openProject({ root, ...options });
  onTestFinished(() => project.close());
  return project;
}

export const projectOf = (files: Files, options = {}) => openAt(makeFolder(files), options);
