"""The import page and the export downloads, for packs and for puzzles."""

import base64
import secrets
from pathlib import PurePath
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern
from django.utils.datastructures import MultiValueDict
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from toadstool.rules import Invalid
from toadstool_games.spilled.admin.base import StudioAdmin


class ImportForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".json,application/json,text/plain"}))
    replace = forms.BooleanField(required=False)
    publish = forms.BooleanField(required=False)

    def __init__(self, help_texts: dict[str, str], *args: Any) -> None:
        super().__init__(*args)
        for name, sentence in help_texts.items():
            self.fields[name].help_text = sentence


class Upload(msgspec.Struct, frozen=True):
    name: str  # without its extension
    data: bytes
    replace: bool
    publish: bool


class TransferAdmin(StudioAdmin):
    change_list_template = "admin/spilled/change_list.html"
    max_import_bytes: int
    # Sentences for the import page: "file", "replace" and "publish".
    import_help: dict[str, str]

    def install(self, request: HttpRequest, upload: Upload) -> list[Any]:
        """Save what the file holds and tell the user, or raise Invalid. Returns what was saved."""
        raise NotImplementedError

    def export(self, subject: Any) -> msgspec.Struct:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("import/", self.import_view, "import"),
            self.route("<int:pk>/export/", self.export_view, "export"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        subject = self.subject(request, pk)
        return download(self.export(subject), str(subject))

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if request.method != "POST":
            return self._import_page(request, ImportForm(self.import_help))
        form = ImportForm(self.import_help, request.POST, request.FILES or _carried_file(request))
        if not form.is_valid():
            return self._import_page(request, form)

        file, replace, publish = (form.cleaned_data[name] for name in ("file", "replace", "publish"))
        if replace and not self.has_change_permission(request):
            raise PermissionDenied
        # One byte over is enough for the reader to refuse the file and name its limit.
        upload = Upload(PurePath(file.name).stem, file.read(self.max_import_bytes + 1), replace, publish)
        # A page cannot refill a file input, so the file goes through the impact page as text.
        carry = {"carried_name": file.name, "carried_data": base64.b64encode(upload.data).decode()}
        try:
            return self.guarded(request, lambda: self._import(request, upload), carry)
        except Invalid as refusal:
            form.add_error("file", f"Nothing was imported. {refusal.detail}")
            return self._import_page(request, form)

    def _import(self, request: HttpRequest, upload: Upload) -> HttpResponse:
        saved = self.install(request, upload)
        for subject in saved:
            self.log_change(request, subject, "Imported from a file.")
        return HttpResponseRedirect(
            self.url("change", saved[0].pk) if len(saved) == 1 else self.url("changelist")
        )

    def _import_page(self, request: HttpRequest, form: ImportForm) -> HttpResponse:
        context = {"title": f"Import {self.opts.verbose_name_plural}", "form": form}
        context["form_id"] = secrets.token_hex(8)
        return self.page(request, "import.html", {**context, "limit": self.max_import_bytes // 2**10})


def download(content: msgspec.Struct, name: str) -> HttpResponse:
    body = msgspec.json.format(msgspec.json.encode(content)) + b"\n"
    disposition = content_disposition_header(as_attachment=True, filename=f"{slugify(name) or 'export'}.json")
    return HttpResponse(body, "application/json", headers={"Content-Disposition": disposition})


def _carried_file(request: HttpRequest) -> "MultiValueDict[str, Any]":
    try:
        data = base64.b64decode(request.POST["carried_data"])
    except (KeyError, ValueError):
        return MultiValueDict()
    name = slugify(PurePath(request.POST.get("carried_name", "")).stem, allow_unicode=True) or "import"
    return MultiValueDict({"file": [SimpleUploadedFile(f"{name[:80]}.json", data)]})
