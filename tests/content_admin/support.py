"""What the history's pages show."""


def table(differences):
    return [
        (row.label, *("; ".join(phrase.text for phrase in cell) for cell in row.cells)) for row in differences
    ]


def entries(author, row):
    """Who, why and what, the newest first."""
    found = author.client.get(author.url(row, "history")).context["entries"]
    return [
        (str(each["version"].revision.user or ""), each["version"].revision.comment, table(each["changes"]))
        for each in found
    ]


def restore_page(author, row, back=1):
    version = author.client.get(author.url(row, "history")).context["entries"][back]["version"]
    return author.client.get(author.url(row), {"_restore": version.pk})


def pages_of(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}"


def deleted(author, model):
    return {
        each.object_repr: each for each in author.client.get(f"{pages_of(model)}/deleted/").context["page"]
    }


def undelete(author, model, name, **changes):
    page = author.client.get(f"{pages_of(model)}/add/", {"_restore": deleted(author, model)[name].pk})
    return author.resubmit(page, **changes)
