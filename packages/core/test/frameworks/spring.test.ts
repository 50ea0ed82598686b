import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { callersOf, routesOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const IMPORTS = `package a;
import org.springframework.web.bind.annotation.*;
import org.springframework.stereotype.*;
`;
const TEST_IMPORTS = `package a;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.web.client.*;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.*;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
`;
const main = (name: string, code: string) => ({ [`src/main/java/a/${name}.java`]: IMPORTS + code });
/** A class without a test is never selected, so each gets one. */
const spec = (name: string, code: string) => ({
  [`src/test/java/a/${name}.java`]: TEST_IMPORTS + code.replace(/\}\s*$/, '@Test void runs() {} }'),
});
const POM = { 'pom.xml': '<project><artifactId>spring-boot-starter-web</artifactId></project>' };

async function testsOf(files: Record<string, string>, target: string) {
  const { tests } = await (await projectOf(files)).tests([target]);
  return tests.map((path) => path.replace(/.*\/|\.java/g, ''));
}

const USERS = {
  ...POM,
  ...main('Paths', 'class Paths { static final String USERS = "/users"; }'),
  ...main(
    'Users',
    `@RestController @RequestMapping(Paths.USERS) class Users {
  @ModelAttribute void load() {}
  @GetMapping("/{id:[0-9]+}") Object show(@PathVariable int id) { return null; }
  @PostMapping void add() {}
}`,
  ),
};

test('paths come from constants, bases, composed annotations and settings', async () => {
  const project = await projectOf({
    ...USERS,
    'src/main/resources/application.yml': 'server:\n  servlet:\n    context-path: /shop\napi:\n  base: /v1\n',
    ...main('Api', 'interface Api { @RequestMapping(path = {"a", "b"}, method = RequestMethod.PUT) void put(); }'),
    ...main('Versioned', '@RestController @RequestMapping("${api.base}") @interface Versioned {}'),
    ...main('Impl', '@Versioned class Impl implements Api { public void put() {} }'),
    ...spec('ApiTest', 'class ApiTest { MockMvc mvc; void t() { mvc.perform(put("/v1/a")); } }'),
  });
  expect((await routesOf(project)).sort()).toEqual([
    'GET /shop/users/{id} Users.show',
    'POST /shop/users Users.add',
    'PUT /shop/v1/a Impl.put < src/test/java/a/ApiTest.java ApiTest.t',
    'PUT /shop/v1/b Impl.put',
  ]);
});

test.each([
  'mvc.perform(get("/users/{id}", 1).param("a", "b"))',
  'mvc.perform(request(HttpMethod.GET, "/users/1"))',
  'rest.getForObject(String.format("/users/%d", id), String.class)',
  'rest.exchange("http://localhost:" + id + "/users/1", HttpMethod.GET, null, String.class)',
  'rest.exchange(RequestEntity.get(URI.create("/users/1")).build(), String.class)',
  'client.get().uri("/users/{id}", 1).retrieve()',
  'RestClient.create("http://localhost/users").get().uri("/1").retrieve()',
])('%s requests one route', async (code) => {
  const files = {
    ...USERS,
    ...spec(
      'UsersTest',
      `class UsersTest { MockMvc mvc; RestTemplate rest; RestClient client; int id; void t() { ${code}; } }`,
    ),
  };
  expect(await routesOf(await projectOf(files))).toContain(
    'GET /users/{id} Users.show < src/test/java/a/UsersTest.java UsersTest.t',
  );
  expect(await testsOf(files, 'Users.load')).toEqual(['UsersTest']);
});

test('a test reaches the handlers that it requests, and all of them if its requests cannot be read', async () => {
  const files = {
    ...USERS,
    ...spec('ShowTest', '@SpringBootTest class ShowTest { MockMvc mvc; void t() { mvc.perform(get("/users/1")); } }'),
    ...spec('AddTest', '@SpringBootTest class AddTest { MockMvc mvc; void t() { mvc.perform(post("/users")); } }'),
    ...spec('LoginTest', '@SpringBootTest class LoginTest { MockMvc mvc; void t() { mvc.perform(formLogin()); } }'),
    ...spec(
      'OtherTest',
      'import io.restassured.RestAssured;\n@SpringBootTest class OtherTest { void t() { RestAssured.get("1"); } }',
    ),
  };
  expect(await testsOf(files, 'Users.show')).toEqual(['LoginTest', 'OtherTest', 'ShowTest']);
});

test('a slice starts only its own beans', async () => {
  const files = {
    ...USERS,
    ...main(
      'App',
      '@SpringBootApplication class App { public static void main(String[] all) { SpringApplication.run(App.class); } }',
    ),
    ...main('Prices', '@org.springframework.stereotype.Service class Prices { Prices() {} }'),
    ...main('Errors', '@ControllerAdvice class Errors { @ExceptionHandler void handle() {} }'),
    ...spec('Base', '@SpringBootTest abstract class Base {}'),
    ...spec('AllTest', 'class AllTest extends Base {}'),
    ...spec('WebTest', '@WebMvcTest class WebTest {}'),
    ...spec('DataTest', '@DataJpaTest class DataTest {}'),
  };
  expect(await testsOf(files, 'Prices.constructor')).toEqual(['AllTest']);
  expect(await testsOf(files, 'Users.load')).toEqual(['AllTest', 'WebTest']);
  expect(await testsOf(files, 'Errors.handle')).toContain('WebTest');
});

test('a getter runs for the tests of a handler that sends its object', async () => {
  const files = {
    ...POM,
    ...main('Price', 'class Price { int getNet() { return 1; } }'),
    ...main('Report', 'class Report { int sum(Price price) { return price.getNet(); } }'),
    ...main('Prices', '@RestController class Prices { @GetMapping("/price") Price one() { return new Price(); } }'),
    ...spec('PriceTest', 'class PriceTest { MockMvc mvc; void t() { mvc.perform(get("/price")); } }'),
  };
  expect(await testsOf(files, 'Price.getNet')).toEqual(['PriceTest']);
});

test('an event leads to the listeners of its class and of its bases', async () => {
  const project = await projectOf({
    ...main('Events', 'class Event { void id() {} }\nclass Paid extends Event {}\nclass Sent {}'),
    ...main('Mail', '@Component class Mail { @EventListener void on(Event event) { event.id(); } }'),
    ...main(
      'Till',
      `@Service class Till { ApplicationEventPublisher bus;
  void pay() { bus.publishEvent(new Paid()); }
  void send() { bus.publishEvent(new Sent()); } }`,
    ),
  });
  expect(await callersOf(project, 'Mail.on')).toEqual(['src/main/java/a/Till.java Till.pay?']);
});

test('a template is used by its handler, and uses its fragments, getters and routes', async () => {
  const templates = 'src/main/resources/templates';
  const files = {
    ...POM,
    [`${templates}/pets/list.html`]:
      '<p th:replace="~{parts :: top(~{::body})}"></p>\n<a th:href="@{/about(x=1)}" th:text="${pet.name}"></a>',
    [`${templates}/parts.html`]: '<p th:fragment="top"></p>',
    [`${templates}/about.html`]: '<p th:text="1"></p>',
    ...main('Pet', 'class Pet { String getName() { return ""; } }'),
    ...main(
      'Pages',
      `@Controller class Pages {
  @GetMapping("/pets") String list(Pet pet) { return "pets/list"; } }`,
    ),
    ...main(
      'About',
      '@Controller class About { @GetMapping("/about") ModelAndView show() { return new ModelAndView("about"); } }',
    ),
    ...spec('ListTest', 'class ListTest { MockMvc mvc; void t() { mvc.perform(get("/pets")); } }'),
    ...spec('AboutTest', 'class AboutTest { MockMvc mvc; void t() { mvc.perform(get("/about")); } }'),
  };
  expect(await testsOf(files, `${templates}/parts.html`)).toEqual(['ListTest']);
  expect(await testsOf(files, `${templates}/about.html`)).toEqual(['AboutTest']);
  const project = await projectOf(files);
  expect(await callersOf(project, 'Pet.getName')).toEqual([`${templates}/pets/list.html?`]);
  expect((await routesOf(project)).find((route) => route.includes('/about'))).toContain('list.html');
});

test('JAX-RS resources, sub-resources and their client', async () => {
  const source = (code: string) => `package a;\nimport jakarta.ws.rs.*;\n${code}`;
  const project = await projectOf({
    'src/main/java/a/App.java': source('@ApplicationPath("api") class App extends Application {}'),
    'src/main/java/a/Books.java': source(`@Path("books") class Books {
  @GET
  Object find() { return null; }

  @GET @Path("{id}")
  Object find(@PathParam("id") int id) { return null; }
  @Path("{id}/notes") Notes notes() { return new Notes(); } }`),
    'src/main/java/a/Notes.java': source('class Notes { @POST void add() {} }'),
    'src/test/java/a/NotesTest.java': source(
      'class NotesTest { Client client; void t() { client.target("/api").path("books/1/notes").request().post(null); } }',
    ),
  });
  expect((await routesOf(project)).sort()).toEqual([
    'GET /api/books Books.find',
    'GET /api/books/{id} Books.find',
    'POST /api/books/{id}/notes Notes.add < src/test/java/a/NotesTest.java NotesTest.t',
  ]);
});

test('routes follow an edit to the settings', async () => {
  const settings = 'src/main/resources/application.properties';
  const root = makeFolder({ ...USERS, [settings]: 'server.servlet.context-path=/old' });
  const project = await openAt(root);
  expect(await routesOf(project)).toContain('POST /old/users Users.add');
  writeFiles(root, { [settings]: 'server.servlet.context-path=/newer' });
  expect(await routesOf(project)).toContain('POST /newer/users Users.add');
});

test('an injected interface leads to its component, and a Feign interface to its route', async () => {
  const files = {
    ...USERS,
    ...main('Pricer', 'interface Pricer { int price(); }'),
    ...main('Flat', '@Service class Flat implements Pricer { public int price() { return 1; } }'),
    ...main('Remote', '@FeignClient(name = "users", path = "/users") interface Remote { @PostMapping void add(); }'),
    ...spec('PriceTest', '@SpringBootTest class PriceTest { Pricer pricer; void t() { pricer.price(); } }'),
    ...spec('StartTest', '@SpringBootTest class StartTest {}'),
  };
  const project = await projectOf(files);
  expect(await project.tests(['Flat.price'])).toMatchObject({
    tests: ['src/test/java/a/PriceTest.java'],
    complete: true,
  });
  expect(await routesOf(project)).toContain('POST /users Users.add < src/main/java/a/Remote.java Remote.add');
});

test('a @Bean method runs for the tests that start its class, and says that its injections are not known', async () => {
  const project = await projectOf({
    ...main('Clocks', '@Configuration class Clocks { @Bean Object clock() { return null; } }'),
    ...spec('StartTest', '@SpringBootTest class StartTest {}'),
    ...spec('WebTest', '@WebMvcTest class WebTest {}'),
  });
  expect(await project.tests(['Clocks.clock'])).toMatchObject({
    tests: ['src/test/java/a/StartTest.java'],
    complete: false,
  });
});

test("another framework's controller is not taken for Spring's", async () => {
  const project = await projectOf({
    'src/main/java/a/Books.java':
      'package a;\nimport io.micronaut.http.annotation.*;\n@Controller("/books") class Books { Books() {} }',
  });
  expect((await project.blast('Books')).unknowns[0]).toMatchObject({ code: 'foreign_decorator' });
});

test('a validator runs for the tests of the controller that binds it, and for no other user of Spring', async () => {
  const files = {
    ...POM,
    ...main(
      'Check',
      'import org.springframework.validation.Validator; class Check implements Validator { public void validate(Object o, Errors e) {} }',
    ),
    ...main(
      'Pets',
      `import org.springframework.web.bind.WebDataBinder;
      @Controller class Pets {
        @InitBinder void bind(WebDataBinder binder) { binder.setValidator(new Check()); }
        @PostMapping("/pets") void add(@Valid Object pet) {}
      }`,
    ),
    ...spec(
      'PetsTest',
      '@WebMvcTest(Pets.class) class PetsTest { MockMvc mvc; void t() { mvc.perform(post("/pets")); } }',
    ),
    ...spec('DirectTest', 'class DirectTest { void t() { new Check().validate(null, null); } }'),
    ...spec('OtherTest', 'class OtherTest { MockMvc mvc; }'),
  };
  expect(await testsOf(files, 'Check.validate')).toEqual(['DirectTest', 'PetsTest']);
});
