"""The pages that list a record's versions, and the records that were deleted."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from toadstool_games.content_admin import history
from toadstool_games.content_admin.differences import Comparer
from toadstool_games.content_admin.layout import Layout

PER_PAGE = 25


class HistoryPages(admin.ModelAdmin[Any]):
    change_list_template = "admin/content/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_deleted"
        return [
            path("deleted/", self.admin_site.admin_view(self.deleted_view), name=name),
            *super().get_urls(),
        ]

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        subject = self.get_object(request, object_id)
        if subject is None:
            return super().history_view(request, object_id)
        if not self.has_view_or_change_permission(request, subject):
            raise PermissionDenied
        versions = history.versions(self.model, subject.pk)
        page = Paginator(versions, PER_PAGE).get_page(request.GET.get(PAGE_VAR))
        # One more than the page shows, to compare its last with.
        shown = list(versions[(page.number - 1) * PER_PAGE :][: PER_PAGE + 1])
        layout = Layout(self, request)
        comparer, values = Comparer(layout), [layout.read(history.record_of(each)) for each in shown]
        now = layout.saved(subject)
        entries = [
            {
                "version": version,
                "changes": comparer.differences(earlier, then) if earlier else [],
                "is_current": not comparer.differences(then, now),
            }
            for version, then, earlier in zip_longest(shown, values, values[1:])
        ]
        context = {"title": f"History of {subject}", "subject": subject, "entries": entries[:PER_PAGE]}
        may_restore = self.has_change_permission(request, subject)
        return self._page(request, "history.html", {**context, "page": page, "may_restore": may_restore})

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        page = Paginator(history.deleted(self.model), PER_PAGE).get_page(request.GET.get(PAGE_VAR))
        context = {"title": f"Deleted {self.opts.verbose_name_plural}", "page": page}
        return self._page(
            request, "deleted.html", {**context, "may_restore": self.has_add_permission(request)}
        )

    def _page(self, request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts}
        return TemplateResponse(request, f"admin/content/{template}", {**shared, **context})
