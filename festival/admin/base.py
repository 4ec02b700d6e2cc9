"""What presets and levels share: a built-in few, and rows that are checked together with their owner."""

from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.forms import BaseInlineFormSet
from django.http import HttpRequest

from toadstool.server.admin import ContentAdmin


class Rows(BaseInlineFormSet[Any, Any, Any]):
    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        # A column's heading does not label its fields for a screen reader.
        for field in form.fields.values():
            getattr(field.widget, "widget", field.widget).attrs["aria-label"] = field.label

    def kept(self) -> list[Any]:
        """The forms whose rows will be there after saving."""
        return [form for form in self.forms if form.cleaned_data and form not in self.deleted_forms]

    def owner_is_valid(self) -> bool:
        try:
            self.instance.clean_fields()
        except ValidationError:
            return False  # its own form shows why
        return True


class RowsInline(admin.TabularInline[Any, Any]):
    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, validate_max=True, **kwargs)

    def _may_edit(self, request: HttpRequest, obj: Any = None) -> bool:
        # Rows follow their owner's permissions: without them, it would go unchecked.
        owner = self.parent_model._meta.model_name
        return request.user.has_perm(f"festival.{'change' if obj else 'add'}_{owner}")

    has_add_permission = has_change_permission = has_delete_permission = _may_edit

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class KeepsBuiltIn(ContentAdmin):
    built_in: ClassVar[tuple[str, ...]]  # keys

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.key in self.built_in)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if built_in := [row for row in objs if row.key in self.built_in]:
            return [], {}, set(), [f"{row}, which is built in. It can be unlisted." for row in built_in]
        return super().get_deleted_objects(objs, request)
