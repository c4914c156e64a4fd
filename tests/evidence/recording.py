"""Transcripts written from turns: `(events, answer)`, with `[line, code or "running", output]` or `{"edit": path}`."""

import json


def jsonl(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def event(kind, **fields):
    return {"type": "event_msg", "payload": {"type": kind, **fields}}


def response(kind, **fields):
    return {"type": "response_item", "payload": {"type": kind, **fields}}


def user(turn, content, **fields):
    return {"type": "user", "sessionId": "s1", "promptId": turn, "message": {"content": content}, **fields}


def assistant(block, **fields):
    return {"type": "assistant", "sessionId": "s1", "message": {"content": [block]}, **fields}


def tool_use(call, name, **given):
    return assistant({"type": "tool_use", "id": call, "name": name, "input": given})


def tool_result(turn, call, content, details, failed=False):
    block = {"type": "tool_result", "tool_use_id": call, "is_error": failed, "content": content}
    return user(turn, [block], toolUseResult=details)


def codex_rollout(turns):
    records = [{"type": "session_meta", "payload": {"id": "s1"}}]
    for number, (events, answer) in enumerate(turns, 1):
        turn = f"t{number}"
        records.append(event("task_started", turn_id=turn))
        for place, step in enumerate(events, 1):
            call = f"{turn}-c{place}"
            if isinstance(step, dict):
                patch = f"*** Begin Patch\n*** Update File: {step['edit']}\n@@\n-a\n+b\n*** End Patch"
                records.append(response("custom_tool_call", name="apply_patch", call_id=call, input=patch))
                records.append(response("custom_tool_call_output", call_id=call, output="Success."))
                continue
            line, code, output = [*step, ""][:3]
            status = f"running with session ID {place}" if code == "running" else f"exited with code {code}"
            written = f"Chunk ID: a1\nWall time: 0.1 seconds\nProcess {status}\nOutput:\n{output}"
            records.append(
                response("function_call", name="exec_command", call_id=call, arguments=json.dumps({"cmd": line}))
            )
            records.append(response("function_call_output", call_id=call, output=written))
        records.append(event("agent_message", message=answer, phase="final_answer"))
        records.append(event("task_complete", turn_id=turn, last_agent_message=answer))
    return jsonl(records)


def claude_transcript(turns):
    records = []
    for number, (events, answer) in enumerate(turns, 1):
        turn = f"t{number}"
        records.append(user(turn, "Go on."))
        for place, step in enumerate(events, 1):
            call = f"{turn}-c{place}"
            if isinstance(step, dict):
                records += [tool_use(call, "Edit", file_path=step["edit"]), tool_result(turn, call, "Updated.", {})]
                continue
            line, code, output = [*step, ""][:3]
            records.append(tool_use(call, "Bash", command=line))
            if code == "running":
                records.append(
                    tool_result(turn, call, "Command running in background", {"backgroundTaskId": f"b{place}"})
                )
            elif code == 0:
                records.append(tool_result(turn, call, output, {"stdout": output, "stderr": "", "interrupted": False}))
            else:
                said = f"Exit code {code}\n{output}"
                records.append(tool_result(turn, call, said, f"Error: {said}", failed=True))
        records.append(assistant({"type": "text", "text": answer}))
    return jsonl(records)
