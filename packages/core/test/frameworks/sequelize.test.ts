import { describe, expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const MANIFEST = { 'package.json': '{ "dependencies": { "sequelize": "6", "sequelize-typescript": "2" } }' };

const symbolsOf = (sites) => [
  ...new Set(sites.map(({ symbol, possible, cascade }) => `${symbol}${possible ? '?' : ''}${cascade ? '!' : ''}`)),
];

async function schemaOf(files) {
  const project = await projectOf({ ...MANIFEST, ...files });
  const { tables, unknowns } = await project.tables();
  const usage = (name: string) => {
    const [table, column] = name.split('.');
    const found = tables.find((one) => one.name === table);
    return column ? found.columns.find((one) => one.name === column) : found;
  };
  return {
    project,
    unknowns,
    names: tables.map(({ name }) => name).sort(),
    columns: (table: string) => usage(table).columns.map(({ name }) => name),
    readers: (name: string) => symbolsOf(usage(name).readers).sort(),
    writers: (name: string) => symbolsOf(usage(name).writers).sort(),
  };
}

describe('with decorators', () => {
  const MODELS = {
    'base.ts': `import { Column, CreatedAt, Model, PrimaryKey } from 'sequelize-typescript';
export class Base extends Model {
  @PrimaryKey @Column id: string;
  @CreatedAt madeAt: Date;
  static insertAs(actor: string, values: object) {
    return this.create(values, { actor });
  }
  async change(actor: string, values: object) {
    this.set(values);
    await this.save({ actor });
  }
}`,
    'models.ts': `import * as s from 'sequelize-typescript';
import { Base } from './base';
@s.Scopes(() => ({ withPosts: { include: [{ model: Post, where: { title: 'a' } }] } }))
@s.Table({ underscored: true })
export class Person extends Base {
  @s.Column nickName: string;
  @s.Column({ field: 'years' }) age: number;
  @s.Column(s.DataType.VIRTUAL) label: string;
  @s.DeletedAt goneAt: Date;
  @s.HasMany(() => Post) posts: Post[];
  @s.BelongsToMany(() => Post, () => Like) liked: Post[];
  @s.BeforeSave static tidy(person: Person) {}
  grow() { this.age += 1; return this.save(); }
}
@s.Table({ tableName: 'posts', timestamps: false })
export class Post extends s.Model {
  @s.Column title: string;
  @s.ForeignKey(() => Person) @s.Column({ field: 'writer' }) authorId: string;
  @s.BelongsTo(() => Person, { onDelete: 'CASCADE' }) author: Person;
}
@s.Table({ modelName: 'like', freezeTableName: true })
export class Like extends s.Model {}`,
  };
  const using = (code: string) =>
    schemaOf({
      ...MODELS,
      'use.ts': `import { Op } from 'sequelize';\nimport { Person, Post } from './models';\n${code}`,
    });

  test('tables and columns are named by its rules, inherited ones too', async () => {
    const { names, columns } = await using('');
    expect(names).toEqual(['like', 'people', 'posts']);
    expect(columns('people')).toEqual(['gone_at', 'id', 'made_at', 'nick_name', 'updated_at', 'years']);
    expect(columns('posts')).toEqual(['id', 'title', 'writer']);
  });

  test('a row is followed from its query, its type, a relation or its name', async () => {
    const { writers } = await using(`
export async function loaded() { const one = await Person.unscoped().findOne(); one.age = 1; await one.save(); }
export async function each() { (await Person.findAll()).map((one) => one.increment('age')); }
export function typed(all: Person[]) { for (const one of all) one.update({ age: 1 }); }
export function related(post: Post) { post.author.update({ nickName: '' }); }
export function named(state) { state.person.update({ age: 2 }); }
export function other(hash) { hash.update({ age: 2 }); }`);
    expect(writers('people.years')).toEqual(['Person.grow', 'each', 'loaded', 'named?', 'typed']);
    expect(writers('people.nick_name')).toEqual(['related']);
    expect(writers('posts')).toEqual([]);
  });

  test("a row that a package's object holds is guessed, and what the package makes is not", async () => {
    const { writers } = await using(`import { type Request, make } from 'web';
export const held = (request: Request) => request.person.update({ nickName: '' });
export function made() { const person = make(); person.update({ nickName: '' }); }`);
    expect(writers('people.nick_name')).toEqual(['held?']);
  });

  test("a base class's method writes the table of the model that it is called on", async () => {
    const { writers } = await using(`
export const add = () => Person.insertAs('me', { nickName: '' });
export const edit = (one: Person) => one.change('me', { nickName: '' });`);
    expect(writers('people.nick_name')).toEqual(['add', 'edit']);
  });

  test('a paranoid model keeps its row, and what hangs on it, unless forced', async () => {
    const { writers } = await using(`
export const hide = () => Person.destroy({ where: { age: 1 } });
export const purge = () => Person.destroy({ force: true });`);
    expect(writers('people.gone_at')).toEqual(['hide']);
    expect(writers('posts')).toEqual(['purge!']);
  });

  test('setting an association writes the table that has the key', async () => {
    const { writers } = await using(`
export const like = (one: Person) => one.$add('liked', []);
export const sign = (post: Post) => post.$set('author', null);`);
    expect(writers('like')).toEqual(['like']);
    expect(writers('posts.writer')).toEqual(['sign']);
    expect(writers('people')).toEqual(['Person.grow']);
  });

  test('filters, orders, includes and scopes read their columns', async () => {
    const { readers } = await using(`
export const either = () => Person.findAll({ where: { [Op.or]: [{ age: 1 }] } });
export const sorted = () => Person.findAll({ order: [['age', 'DESC']] });
export const joined = () => Post.findAll({ include: [{ association: 'author', where: { age: 1 } }] });
export const nested = () => Post.count({ where: { '$author.age$': 1 } });
export function later() { const where = {}; where.age = 1; return Person.count({ where }); }
export const scoped = () => Person.scope('withPosts').findAll();`);
    expect(readers('people.years')).toEqual(['either', 'joined', 'later', 'nested', 'sorted']);
    expect(readers('posts.title')).toEqual(['Person', 'scoped']);
  });

  test("a hook reaches the model's users", async () => {
    const { project } = await using('export const add = () => Person.create({});');
    const { dependents, unknowns } = await project.blast('Person.tidy');
    expect(dependents.map(({ path }) => path)).toContain('use.ts');
    expect(unknowns.filter(({ path }) => path !== 'use.ts')).toEqual([]);
  });

  test('a query on a model that cannot be told is an unknown', async () => {
    const { unknowns } = await using('export const wipe = (model) => model.destroy({ where: {} });');
    expect(unknowns).toMatchObject([{ path: 'use.ts', code: 'unknown_model' }]);
  });
});

test('models in the factories of sequelize-cli are found by their names', async () => {
  const { names, columns, writers } = await schemaOf({
    'config/config.json': '{ "test": { "define": { "underscored": true } } }',
    'models/user.js': `const { Model } = require('sequelize');
module.exports = (sequelize, DataTypes) => {
  class User extends Model {
    static associate(models) {
      this.hasMany(models.BlogEntry, { onDelete: 'cascade' });
      User.belongsToMany(models.BlogEntry, { as: 'favorites', through: 'favorites' });
    }
  }
  User.init({ firstName: DataTypes.STRING }, { sequelize, modelName: 'User', updatedAt: false });
  return User;
};`,
    'models/entry.js': `module.exports = (sequelize, DataTypes) =>
  sequelize.define('BlogEntry', { slug: { type: DataTypes.STRING, primaryKey: true } }, { timestamps: false });`,
    'models/index.js': 'const db = {};\nmodule.exports = db;',
    'use.js': `const db = require('./models');
const { User } = require('./models');
function remove() { return db.User.destroy({ where: {} }); }
function add() { return User.create({ firstName: '' }); }
async function favor() { const one = await db.User.findByPk(1); await one.addFavorite(2); }
async function post() { const one = await User.findByPk(1); await one.createBlogEntry({ slug: '' }); }`,
  });
  expect(names).toEqual(['blog_entries', 'favorites', 'users']);
  expect(columns('users')).toEqual(['created_at', 'first_name', 'id']);
  expect(columns('blog_entries')).toEqual(['slug', 'user_id']);
  expect(writers('users')).toEqual(['add', 'remove']);
  expect(writers('favorites')).toEqual(['favor', 'remove!']);
  expect(writers('blog_entries')).toEqual(['post', 'remove!']);
});

test('`define` and `init` at the top of a file, with associations in another', async () => {
  const { names, readers, writers } = await schemaOf({
    'db.ts': `import { DataTypes, Model, Sequelize } from 'sequelize';
export const store = new Sequelize('', { define: { freezeTableName: true } });
export const Team = store.define('squad', { name: DataTypes.STRING });
export class Player extends Model { declare score: number; }
Player.init({ score: { type: DataTypes.INTEGER, field: 'points' } }, { sequelize: store, tableName: 'players' });`,
    'links.ts': "import { Player, Team } from './db';\nPlayer.belongsTo(Team, { foreignKey: 'teamId' });",
    'use.ts': `import { Player, Team } from './db';
export const best = () => Player.max('score');
export const all = () => Player.findAll({ include: Team });
export const join = (one: Player) => one.setSquad(1);
export const found = () => new Team({}).save();`,
  });
  expect(names).toEqual(['players', 'squad']);
  expect(readers('players.points')).toEqual(['best']);
  expect(readers('squad')).toEqual(['all']);
  expect(writers('players.teamId')).toEqual(['join']);
  expect(writers('squad')).toEqual(['found']);
});

test('a delete follows the keys that a migration made', async () => {
  const { writers } = await schemaOf({
    'migrations/1.js': `exports.up = (queryInterface) =>
  queryInterface.createTable('notes', { userId: { references: { model: 'users' }, onDelete: 'CASCADE' } });`,
    'user.js': `const User = sequelize.define('user', {});\nfunction purge() { return User.destroy(); }`,
  });
  expect(writers('notes')).toContain('purge!');
});
