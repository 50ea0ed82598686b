import { expect, onTestFinished, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { openProject } from '../../src/index.js';

const FILES = {
  'a/Books.java': `package a;
import org.apache.ibatis.annotations.*;
@Mapper public interface Books {
  int retitle(long id, String title);
  Object search(String author);
  @Select({"SELECT isbn", "FROM books", "WHERE id = #{id,jdbcType=BIGINT}"}) String isbn(long id);
  @Delete("<script>DELETE FROM books <where><if test='old'>year &lt; 1900</if></where></script>") void weed(boolean old);
}`,
  'a/Shelf.java': 'package a;\nclass Shelf { Books books; void fix() { books.retitle(1, "x"); } }',
  'a/Desk.java': 'package a;\nclass Desk { Books books; void ask() { books.search("x"); } }',
  'sql/Common.xml': '<mapper namespace="common"><sql id="names">${alias}.title, ${alias}.year</sql></mapper>',
  'sql/Books.xml': `<?xml version="1.0"?>
<mapper namespace="a.Books">
  <!-- <select id="old">SELECT 1 FROM gone</select> -->
  <update id="retitle">
    UPDATE books <set><if test="title != null and size > 0">title = #{title},</if></set> WHERE id = #{id}
  </update>
  <select id="search">
    SELECT <include refid="common.names"><property name="alias" value="b"/></include> FROM books b
    <where><choose><when test="a">author = #{a}</when><otherwise><![CDATA[ price < 5 ]]></otherwise></choose></where>
  </select>
</mapper>`,
  'beans.xml': '<beans/>',
};

test('statements and annotations name their columns', async () => {
  const { tables, complete } = await (await projectOf(FILES)).tables();
  const symbols = (sites) => sites.map(({ symbol }) => symbol).sort();
  expect(tables.map(({ name }) => name)).toEqual(['books']);
  expect(tables[0].columns.map(({ name, readers, writers }) => [name, symbols(readers), symbols(writers)])).toEqual([
    ['author', ['search'], []],
    ['id', ['Books.isbn', 'retitle'], []],
    ['isbn', ['Books.isbn'], []],
    ['price', ['search'], []],
    ['title', ['search'], ['retitle']],
    ['year', ['Books.weed', 'search'], []],
  ]);
  expect(complete).toBe(true);
});

test.each([
  ['sql/Books.xml', 'WHERE id', 'WHERE isbn', 'a/Shelf.java'],
  ['sql/Common.xml', '.year', '.price', 'a/Desk.java'],
])("an edit of %s reaches the callers of the statement's method", async (path, before, after, caller) => {
  const root = makeRepo(FILES);
  const project = await openProject({ root });
  onTestFinished(() => project.close());
  writeFiles(root, { [path]: FILES[path].replace(before, after) });
  const paths = (await project.diff()).dependents.map((dependent) => dependent.path);
  expect(paths.filter((one) => /Shelf|Desk/.test(one))).toEqual([caller]);
});

test('a statement that is given its text leaves the answer open', async () => {
  const project = await projectOf({
    ...FILES,
    'Raw.xml': '<mapper namespace="raw"><update id="run">${sql}</update></mapper>',
  });
  expect((await project.tables('books')).unknowns).toMatchObject([{ path: 'Raw.xml', code: 'computed_table' }]);
});
