"""The published JSON Schemas, and the answers to pydantic."""

from piggyrules.schemas.published import json_schema

__all__ = ["json_schema"]
