import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

test.each([
  ["import * as React from 'react'", 'React.Component'],
  ["import { PureComponent } from 'react'", 'PureComponent'],
  ["import { Component } from 'inferno'", 'Component'],
])('props and state have the types that the base is given: %s', async (imports, base) => {
  const project = await projectOf({
    'types.ts': `export interface Post { title: string }
export interface Draft { title: string }
export interface Edit { id: number }
export const shout = (text: string) => text;`,
    'view.tsx': `${imports};
import { type Draft, type Edit, type Post, shout } from './types';
interface Props { post: Post; onSave(form: Edit): void }
export class View extends ${base}<Props, { draft?: Draft }> {
  state = { draft: undefined };
  show() { return shout(this.props.post.title); }
  edit() { return this.state.draft?.title; }
  save() { this.props.onSave({ id: 1 }); }
  render() { return this.show(); }
}`,
    'app.tsx': "import { View } from './view';\nconsole.log(<View />);",
  });
  const usersOf = async (target) =>
    (await project.callers(target)).callers.map(({ symbol, confidence }) => `${symbol} ${confidence}`);
  expect(await usersOf('Post.title')).toEqual(['View.show exact']);
  expect(await usersOf('Draft.title')).toEqual(['View.edit exact']);
  expect(await usersOf('Edit.id')).toEqual(['View.save exact']);
  expect(await project.blast('shout')).toMatchObject({ complete: true, unknowns: [] });
});
