"""Links as QR codes."""

import io

import segno
from django.http import HttpResponse


def data_url_of(link: str) -> str:
    """For a secret link, which must not be in the address of a picture."""
    return segno.make_qr(link, error="m").svg_data_uri(scale=6, border=3, light="#fff")


def image_of(link: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", scale=6, border=3, light="#fff")
    return HttpResponse(image.getvalue(), "image/svg+xml")
