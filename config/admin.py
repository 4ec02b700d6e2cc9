"""Staff accounts and groups. Their forms hide a switched-off game's permissions, and keep them."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Q
from django.http import HttpRequest

from toadstool_games.rooms import packages


class HidesPermissions(admin.ModelAdmin[Any]):
    permissions_field: str

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        if db_field.name == self.permissions_field:
            kwargs["queryset"] = Permission.objects.exclude(_hidden()).select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        held = getattr(form.instance, self.permissions_field)
        hidden = list(held.filter(_hidden()))
        super().save_related(request, form, formsets, change)
        held.add(*hidden)


def _hidden() -> Q:
    return Q(content_type__app_label__in=packages.switched_off_apps())


admin.site.unregister([Group, User])


@admin.register(Group)
class GroupAdmin(HidesPermissions, auth_admin.GroupAdmin):
    permissions_field = "permissions"


@admin.register(User)
class UserAdmin(HidesPermissions, auth_admin.UserAdmin[User]):
    permissions_field = "user_permissions"
