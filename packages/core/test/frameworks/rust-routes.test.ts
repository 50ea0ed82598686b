import { expect, test } from 'vitest';
import { dependentsOf, routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const manifest = (name: string) => `[package]\nname = "app"\n[dependencies]\n${name} = "1"\nreqwest = "1"`;

test('axum nests and merges routers, and a layer wraps what was added before it', async () => {
  const project = await projectOf({
    'Cargo.toml': manifest('axum'),
    'src/guard.rs': 'pub async fn auth() {}',
    'src/users.rs': `use axum::{middleware, routing::get, Router};
async fn list() {} async fn create() {} async fn show() {}
pub fn router() -> Router {
  Router::new().route("/", get(list).post(create)).route_layer(middleware::from_fn(crate::guard::auth)).route("/{id}", get(show))
}`,
    'src/lib.rs': `mod guard; mod users;
use axum::{routing::{delete, get}, Router};
async fn purge() {}
fn admin(router: Router) -> Router { router.route("/cache", delete(purge)) }
pub fn app() -> Router {
  let api = admin(Router::new().nest("/users", users::router()));
  Router::new().nest("/api", api).merge(Router::new().route("/health", get(|| async { "ok" }))).with_state(())
}`,
    'tests/create.rs': `use axum::http::{Method, Request};
#[test] fn creates() { app::app().oneshot(Request::builder().uri("/api/users").method(Method::POST).body(())); }`,
    'tests/show.rs': `#[test] fn shows() { let base = start(); reqwest::Client::new().get(format!("{}/api/users/1", base)).send(); }`,
  });
  expect(await routesOf(project)).toEqual([
    'DELETE /api/cache purge',
    'GET /api/users list',
    'POST /api/users create < tests/create.rs creates',
    'GET /api/users/{id} show < tests/show.rs shows',
    'GET /health GET /health',
  ]);
  const testsOf = async (target: string) => (await project.tests([target])).tests;
  expect(await testsOf('src/guard.rs#auth')).toEqual(['tests/create.rs']);
  expect(await testsOf('src/users.rs#show')).toEqual(['tests/show.rs']);
});

test('actix-web puts attributes, scopes, resources and configuration together', async () => {
  const project = await projectOf({
    'Cargo.toml': manifest('actix-web'),
    'src/users.rs': `use actix_web::{get, route, web};
#[get("/{id}")] async fn show() {}
#[route("/{id}", method = "PUT", method = "PATCH")] async fn update() {}
async fn list() {} async fn create() {}
pub fn config(cfg: &mut web::ServiceConfig) {
  cfg.service(web::scope("/users").service(show).service(update).service(web::resource("").route(web::get().to(list)).route(web::post().to(create))));
}`,
    'src/lib.rs': `pub mod users;
use actix_web::{web, App, HttpServer};
pub fn run() { HttpServer::new(|| App::new().service(web::scope("/api").configure(users::config)).route("/health", web::get().to(|| async { "ok" }))); }`,
    'tests/show.rs': `use actix_web::test;
#[test] fn shows() { test::TestRequest::get().uri("/api/users/1").to_request(); }`,
    'tests/list.rs': `use actix_web::test;
#[test] fn lists() { app::run(); test::TestRequest::with_uri("/api/users").to_request(); }`,
  });
  expect(await routesOf(project)).toEqual([
    'GET /api/users list < tests/list.rs lists',
    'POST /api/users create',
    'GET /api/users/{id} show < tests/show.rs shows',
    'PATCH /api/users/{id} update',
    'PUT /api/users/{id} update',
    'GET /health GET /health',
  ]);
  expect(await dependentsOf(project, 'src/users.rs#show')).not.toContain('tests/list.rs');
});
