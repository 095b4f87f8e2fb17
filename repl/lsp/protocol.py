"""The requests that the protocol says must be refused, and that pygls would run or never answer."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol


class StrictProtocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        is_request = {"jsonrpc", "id", "method"} <= data.keys()
        if is_request:
            data.setdefault("params", None)  # optional in the protocol, but not to pygls
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if is_request:
                refusal = self._refusal(data["method"]) or error
                self._send_response(data["id"], error=refusal.to_response_error())
            return None

    def handle_message(self, message: Any) -> None:
        if message is None:
            return
        refusal = self._refusal(message.method) if hasattr(message, "method") else None
        if refusal is None:
            super().handle_message(message)
        elif hasattr(message, "id"):  # a notification is dropped instead
            self._send_response(message.id, error=refusal.to_response_error())

    def _refusal(self, method: str) -> JsonRpcException | None:
        is_initialized = hasattr(self, "server_capabilities")
        if method == types.EXIT:
            return None
        if self._shutdown:
            return JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("The server is initialized.") if is_initialized else None
        return None if is_initialized else JsonRpcServerNotInitialized("Send initialize first.")
