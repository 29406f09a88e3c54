from salt.serializers import DeserializationError, SerializationError
from salt.utils import json

available = True


def serialize(obj, **options):
    try:
        return json.dump(obj, **options) if "fp" in options else json.dumps(obj, **options)
    except (TypeError, ValueError) as error:
        raise SerializationError(error) from error


def deserialize(stream_or_string, **options):
    try:
        return (json.load if hasattr(stream_or_string, "read") else json.loads)(stream_or_string, **options)
    except (TypeError, ValueError) as error:
        raise DeserializationError(error) from error
