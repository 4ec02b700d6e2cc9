const main = document.getElementById("swagger-ui");

SwaggerUIBundle({
  domNode: main,
  url: main.dataset.schema,
  defaultModelsExpandDepth: 0,
  // "Try it out" acts as the browser's own player.
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = main.dataset.csrf;
    return request;
  },
});
