import { expect, test } from 'vitest';
import { accessesIn } from '#test/table-lines.js';

const tagged = (code: string) => code.replaceAll('´', '`');

const MODELS = tagged(`package model
import "gorm.io/gorm"
type Base struct { ID uint ´gorm:"primaryKey"´ }
type User struct {
	gorm.Model
	Name      string ´json:"name" gorm:"column:full_name;index"´
	APIKey    string
	Secret    string ´gorm:"-"´
	Home      Address ´gorm:"embedded;embeddedPrefix:home_"´
	CompanyID uint
	Company   *Company
	Notes     []Note ´gorm:"constraint:OnDelete:CASCADE"´
	Roles     []*Role ´gorm:"many2many:user_roles"´
}
func (u *User) BeforeCreate(tx *gorm.DB) error { return nil }
type Address struct { City string }
type Company struct { Base; Name string }
type Note struct {
	Base
	UserID uint
	Text   string
}
const noteTable = "memos"
func (Note) TableName() string { return noteTable }
type Role struct { Base }
type Settings struct { ID uint; Port int }
type Summary struct {
	User
	Total int ´gorm:"column:total"´
}
`);

const using = (code: string, more = {}) =>
  accessesIn({
    'go.mod': 'module app\nrequire gorm.io/gorm v1.31.0\n',
    'model/model.go': MODELS,
    'store.go': `package main\nimport (\n"app/model"\n"gorm.io/gorm"\n"gorm.io/gorm/clause"\n)\nvar db *gorm.DB\n${code}\n`,
    ...more,
  });

test('a struct is a table once a query or an association names it', async () => {
  const { columns } = await using(`func migrate() { db.AutoMigrate(&model.User{}) }
func sum() { var rows []model.Summary; db.Model(&model.User{}).Find(&rows) }`);
  expect(columns).toEqual({
    companies: 'id name',
    memos: 'id text user_id',
    roles: 'id',
    user_roles: '',
    users: 'api_key company_id created_at deleted_at full_name home_city id updated_at',
  });
});

test('the model is the type of the destination, however that is declared', async () => {
  const { by, unknowns } = await using(`func local() { var rows []*model.Role; db.Find(&rows) }
func result() (rows []model.Role) { db.Find(&rows); return }
func made() { rows := make([]model.Role, 0); db.Find(&rows) }
func empty() { rows := []model.Role{}; db.Find(&rows) }
func given(rows []*model.Role) { db.Save(rows) }
func field(user *model.User) { db.Save(&user.Roles) }
type Source interface { Load() (*model.Role, error) }
func loaded(source Source) { role, _ := source.Load(); db.Save(role) }
func listed() { db.Create([]model.Note{{Text: "a"}}) }
func each() { for _, one := range []any{&model.Role{}, &model.Note{}} { db.Delete(one) } }
func generic() { gorm.G[model.Note](db).Where("text = ?", 1).First(nil) }
func anything(row any) { db.Create(row) }`);
  expect(by).toMatchObject({
    local: 'r roles',
    result: 'r roles',
    made: 'r roles',
    empty: 'r roles',
    given: 'w roles',
    field: 'w roles',
    loaded: 'w roles',
    listed: 'w memos, w memos.text',
    each: 'r memos.id, r roles.id, w memos, w roles',
    generic: 'r memos, r memos.text',
  });
  expect(unknowns).toEqual(['unknown_model']);
});

test('fragments, scopes and branches name columns', async () => {
  const { by } = await using(`func named(db *gorm.DB) *gorm.DB { return db.Where("full_name <> 'api_key'") }
func search(key string) {
	query := db.Model(&model.User{}).Scopes(named)
	if key != "" { query = query.Order("created_at desc") }
	query.Count(nil)
}
func join() { db.Table("users u").Joins("JOIN memos m ON m.user_id = u.id").Pluck("m.text", nil) }
func preload() { var user model.User; db.Preload("Notes", "text = ?", 1).First(&user, "api_key = ?", 1) }
func rename() { db.Model(&model.User{}).Where(&model.User{APIKey: "a"}).Update("Name", "b") }
func upsert(note *model.Note) { db.Clauses(clause.OnConflict{DoUpdates: clause.AssignmentColumns([]string{"text"})}).Create(note) }
func drop() { db.Migrator().DropColumn(&model.Note{}, "Text") }`);
  expect(by).toMatchObject({
    search: 'r users, r users.created_at, r users.full_name',
    join: 'r memos, r memos.text, r memos.user_id, r users, r users.id',
    preload: 'r memos, r memos.text, r users, r users.api_key',
    rename: 'r users.api_key, w users, w users.full_name, w users.updated_at',
    upsert: 'w memos, w memos.text',
    drop: 'w memos, w memos.text',
  });
});

test('soft deletes, cascades, associations and hooks', async () => {
  const { by, project } = await using(`func hide(user *model.User) { db.Delete(user) }
func purge(user *model.User) { db.Unscoped().Delete(user) }
func revoke(user *model.User) { db.Model(user).Association("Roles").Clear() }
func add(user *model.User) { db.Omit("Company", "Roles").Create(user) }`);
  expect(by).toMatchObject({
    hide: 'r users.id, w users, w users.deleted_at',
    purge: 'r users.id, w memos!, w user_roles!, w users',
    revoke: 'w user_roles',
    add: 'w memos?, w users',
  });
  expect(JSON.stringify((await project.blast('User.BeforeCreate')).dependents)).toContain('store.go');
});

test('a struct whose table is computed is an unknown, and does not take the name of what it embeds', async () => {
  const { columns, unknowns } = await using(`type Shard struct { model.Base; Name string }
func (s Shard) TableName() string { return "shard_" + s.Name }
func put(shard Shard) { db.Create(&shard) }`);
  expect([Object.keys(columns), unknowns]).toEqual([['memos'], ['computed_table']]);
});

test('a naming strategy is followed', async () => {
  const { by } = await using('func all() { db.Find(&model.Company{}) }', {
    'db.go': `package main\nimport "gorm.io/gorm/schema"\nvar naming = schema.NamingStrategy{TablePrefix: "t_", SingularTable: true}\n`,
  });
  expect(by.all).toBe('r t_company');
});

test('the first version is read too', async () => {
  const { by, unknowns } = await accessesIn({
    'go.mod': 'module app\nrequire github.com/jinzhu/gorm v1.9.16\n',
    'main.go': `package main
import "github.com/jinzhu/gorm"
type Person struct { ID uint; DeletedAt *int }
func hide(db *gorm.DB) { db.Delete(Person{}) }\n`,
  });
  expect([by.hide, unknowns]).toEqual(['r people.id, w people, w people.deleted_at', []]);
});
