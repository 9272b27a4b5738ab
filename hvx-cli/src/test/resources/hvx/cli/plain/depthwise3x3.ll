; bytes: out=n//32*32 a=n//32*60 b=n//32*9
; Depthwise 3x3 convolution, NHWC int8, 4x8 outputs of n/32 channels, with a rounding shift and clamp.
source_filename = "plain/depthwise3x3.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 32
  %7 = icmp sgt i32 %3, 31
  %8 = shl nuw nsw i32 %6, 1
  %9 = mul nuw nsw i32 %6, 3
  %10 = shl nuw nsw i32 %6, 2
  %11 = mul nuw nsw i32 %6, 5
  %12 = mul nuw nsw i32 %6, 6
  %13 = mul nuw nsw i32 %6, 7
  %14 = shl nuw nsw i32 %6, 3
  %15 = icmp ult i32 %6, 32
  %16 = icmp ult i32 %6, 128
  %17 = and i32 %6, 96
  %18 = and i32 %6, 67108736
  %19 = icmp eq i32 %6, %18
  %20 = icmp eq i32 %17, 0
  %21 = and i32 %6, 67108832
  %22 = icmp eq i32 %6, %21
  br label %23

23:
  %24 = phi i32 [ 0, %5 ], [ %227, %226 ]
  %25 = shl nuw nsw i32 %24, 3
  %26 = mul nuw i32 %24, 10
  %27 = add nuw i32 %26, 20
  %28 = add nuw i32 %26, 10
  br label %30

29:
  ret void

30:
  %31 = phi i32 [ 0, %23 ], [ %312, %311 ]
  br i1 %7, label %32, label %311

32:
  %33 = add nuw nsw i32 %31, %25
  %34 = mul nuw nsw i32 %33, %6
  %35 = getelementptr i8, ptr %0, i32 %34
  %36 = add nuw nsw i32 %27, %31
  %37 = mul nuw nsw i32 %36, %6
  %38 = add nuw nsw i32 %26, %31
  %39 = mul nuw nsw i32 %38, %6
  %40 = add nuw nsw i32 %38, 1
  %41 = mul nuw nsw i32 %40, %6
  %42 = add nuw nsw i32 %38, 2
  %43 = mul nuw nsw i32 %42, %6
  %44 = add nuw nsw i32 %28, %31
  %45 = mul nuw nsw i32 %44, %6
  %46 = add nuw nsw i32 %44, 1
  %47 = mul nuw nsw i32 %46, %6
  %48 = add nuw nsw i32 %44, 2
  %49 = mul nuw nsw i32 %48, %6
  %50 = add nuw nsw i32 %36, 1
  %51 = mul nuw nsw i32 %50, %6
  %52 = add nuw nsw i32 %36, 2
  %53 = mul nuw nsw i32 %52, %6
  br i1 %15, label %224, label %54

54:
  br i1 %16, label %139, label %55

55:
  %56 = phi i32 [ %135, %55 ], [ 0, %54 ]
  %57 = getelementptr i8, ptr %1, i32 %56
  %58 = getelementptr i8, ptr %2, i32 %56
  %59 = getelementptr i8, ptr %57, i32 %39
  %60 = load <128 x i8>, ptr %59, align 1, !tbaa !6
  %61 = sext <128 x i8> %60 to <128 x i32>
  %62 = load <128 x i8>, ptr %58, align 1, !tbaa !6
  %63 = sext <128 x i8> %62 to <128 x i32>
  %64 = mul nsw <128 x i32> %63, %61
  %65 = getelementptr i8, ptr %57, i32 %41
  %66 = load <128 x i8>, ptr %65, align 1, !tbaa !6
  %67 = sext <128 x i8> %66 to <128 x i32>
  %68 = getelementptr i8, ptr %58, i32 %6
  %69 = load <128 x i8>, ptr %68, align 1, !tbaa !6
  %70 = sext <128 x i8> %69 to <128 x i32>
  %71 = mul nsw <128 x i32> %70, %67
  %72 = add nsw <128 x i32> %71, %64
  %73 = getelementptr i8, ptr %57, i32 %43
  %74 = load <128 x i8>, ptr %73, align 1, !tbaa !6
  %75 = sext <128 x i8> %74 to <128 x i32>
  %76 = getelementptr i8, ptr %58, i32 %8
  %77 = load <128 x i8>, ptr %76, align 1, !tbaa !6
  %78 = sext <128 x i8> %77 to <128 x i32>
  %79 = mul nsw <128 x i32> %78, %75
  %80 = add nsw <128 x i32> %79, %72
  %81 = getelementptr i8, ptr %57, i32 %45
  %82 = load <128 x i8>, ptr %81, align 1, !tbaa !6
  %83 = sext <128 x i8> %82 to <128 x i32>
  %84 = getelementptr i8, ptr %58, i32 %9
  %85 = load <128 x i8>, ptr %84, align 1, !tbaa !6
  %86 = sext <128 x i8> %85 to <128 x i32>
  %87 = mul nsw <128 x i32> %86, %83
  %88 = add nsw <128 x i32> %87, %80
  %89 = getelementptr i8, ptr %57, i32 %47
  %90 = load <128 x i8>, ptr %89, align 1, !tbaa !6
  %91 = sext <128 x i8> %90 to <128 x i32>
  %92 = getelementptr i8, ptr %58, i32 %10
  %93 = load <128 x i8>, ptr %92, align 1, !tbaa !6
  %94 = sext <128 x i8> %93 to <128 x i32>
  %95 = mul nsw <128 x i32> %94, %91
  %96 = add nsw <128 x i32> %95, %88
  %97 = getelementptr i8, ptr %57, i32 %49
  %98 = load <128 x i8>, ptr %97, align 1, !tbaa !6
  %99 = sext <128 x i8> %98 to <128 x i32>
  %100 = getelementptr i8, ptr %58, i32 %11
  %101 = load <128 x i8>, ptr %100, align 1, !tbaa !6
  %102 = sext <128 x i8> %101 to <128 x i32>
  %103 = mul nsw <128 x i32> %102, %99
  %104 = add nsw <128 x i32> %103, %96
  %105 = getelementptr i8, ptr %57, i32 %37
  %106 = load <128 x i8>, ptr %105, align 1, !tbaa !6
  %107 = sext <128 x i8> %106 to <128 x i32>
  %108 = getelementptr i8, ptr %58, i32 %12
  %109 = load <128 x i8>, ptr %108, align 1, !tbaa !6
  %110 = sext <128 x i8> %109 to <128 x i32>
  %111 = mul nsw <128 x i32> %110, %107
  %112 = add nsw <128 x i32> %111, %104
  %113 = getelementptr i8, ptr %57, i32 %51
  %114 = load <128 x i8>, ptr %113, align 1, !tbaa !6
  %115 = sext <128 x i8> %114 to <128 x i32>
  %116 = getelementptr i8, ptr %58, i32 %13
  %117 = load <128 x i8>, ptr %116, align 1, !tbaa !6
  %118 = sext <128 x i8> %117 to <128 x i32>
  %119 = mul nsw <128 x i32> %118, %115
  %120 = add nsw <128 x i32> %119, %112
  %121 = getelementptr i8, ptr %57, i32 %53
  %122 = load <128 x i8>, ptr %121, align 1, !tbaa !6
  %123 = sext <128 x i8> %122 to <128 x i32>
  %124 = getelementptr i8, ptr %58, i32 %14
  %125 = load <128 x i8>, ptr %124, align 1, !tbaa !6
  %126 = sext <128 x i8> %125 to <128 x i32>
  %127 = mul nsw <128 x i32> %126, %123
  %128 = add nsw <128 x i32> %127, %120
  %129 = add nsw <128 x i32> %128, splat (i32 128)
  %130 = ashr <128 x i32> %129, splat (i32 8)
  %131 = tail call <128 x i32> @llvm.smax.v128i32(<128 x i32> %130, <128 x i32> splat (i32 -128))
  %132 = tail call <128 x i32> @llvm.smin.v128i32(<128 x i32> %131, <128 x i32> splat (i32 127))
  %133 = trunc nsw <128 x i32> %132 to <128 x i8>
  %134 = getelementptr i8, ptr %35, i32 %56
  store <128 x i8> %133, ptr %134, align 1, !tbaa !6
  %135 = add nuw i32 %56, 128
  %136 = icmp eq i32 %135, %18
  br i1 %136, label %137, label %55, !llvm.loop !7

137:
  br i1 %19, label %311, label %138

138:
  br i1 %20, label %224, label %139, !prof !11

139:
  %140 = phi i32 [ %18, %138 ], [ 0, %54 ]
  br label %141

141:
  %142 = phi i32 [ %140, %139 ], [ %221, %141 ]
  %143 = getelementptr i8, ptr %1, i32 %142
  %144 = getelementptr i8, ptr %2, i32 %142
  %145 = getelementptr i8, ptr %143, i32 %39
  %146 = load <32 x i8>, ptr %145, align 1, !tbaa !6
  %147 = sext <32 x i8> %146 to <32 x i32>
  %148 = load <32 x i8>, ptr %144, align 1, !tbaa !6
  %149 = sext <32 x i8> %148 to <32 x i32>
  %150 = mul nsw <32 x i32> %149, %147
  %151 = getelementptr i8, ptr %143, i32 %41
  %152 = load <32 x i8>, ptr %151, align 1, !tbaa !6
  %153 = sext <32 x i8> %152 to <32 x i32>
  %154 = getelementptr i8, ptr %144, i32 %6
  %155 = load <32 x i8>, ptr %154, align 1, !tbaa !6
  %156 = sext <32 x i8> %155 to <32 x i32>
  %157 = mul nsw <32 x i32> %156, %153
  %158 = add nsw <32 x i32> %157, %150
  %159 = getelementptr i8, ptr %143, i32 %43
  %160 = load <32 x i8>, ptr %159, align 1, !tbaa !6
  %161 = sext <32 x i8> %160 to <32 x i32>
  %162 = getelementptr i8, ptr %144, i32 %8
  %163 = load <32 x i8>, ptr %162, align 1, !tbaa !6
  %164 = sext <32 x i8> %163 to <32 x i32>
  %165 = mul nsw <32 x i32> %164, %161
  %166 = add nsw <32 x i32> %165, %158
  %167 = getelementptr i8, ptr %143, i32 %45
  %168 = load <32 x i8>, ptr %167, align 1, !tbaa !6
  %169 = sext <32 x i8> %168 to <32 x i32>
  %170 = getelementptr i8, ptr %144, i32 %9
  %171 = load <32 x i8>, ptr %170, align 1, !tbaa !6
  %172 = sext <32 x i8> %171 to <32 x i32>
  %173 = mul nsw <32 x i32> %172, %169
  %174 = add nsw <32 x i32> %173, %166
  %175 = getelementptr i8, ptr %143, i32 %47
  %176 = load <32 x i8>, ptr %175, align 1, !tbaa !6
  %177 = sext <32 x i8> %176 to <32 x i32>
  %178 = getelementptr i8, ptr %144, i32 %10
  %179 = load <32 x i8>, ptr %178, align 1, !tbaa !6
  %180 = sext <32 x i8> %179 to <32 x i32>
  %181 = mul nsw <32 x i32> %180, %177
  %182 = add nsw <32 x i32> %181, %174
  %183 = getelementptr i8, ptr %143, i32 %49
  %184 = load <32 x i8>, ptr %183, align 1, !tbaa !6
  %185 = sext <32 x i8> %184 to <32 x i32>
  %186 = getelementptr i8, ptr %144, i32 %11
  %187 = load <32 x i8>, ptr %186, align 1, !tbaa !6
  %188 = sext <32 x i8> %187 to <32 x i32>
  %189 = mul nsw <32 x i32> %188, %185
  %190 = add nsw <32 x i32> %189, %182
  %191 = getelementptr i8, ptr %143, i32 %37
  %192 = load <32 x i8>, ptr %191, align 1, !tbaa !6
  %193 = sext <32 x i8> %192 to <32 x i32>
  %194 = getelementptr i8, ptr %144, i32 %12
  %195 = load <32 x i8>, ptr %194, align 1, !tbaa !6
  %196 = sext <32 x i8> %195 to <32 x i32>
  %197 = mul nsw <32 x i32> %196, %193
  %198 = add nsw <32 x i32> %197, %190
  %199 = getelementptr i8, ptr %143, i32 %51
  %200 = load <32 x i8>, ptr %199, align 1, !tbaa !6
  %201 = sext <32 x i8> %200 to <32 x i32>
  %202 = getelementptr i8, ptr %144, i32 %13
  %203 = load <32 x i8>, ptr %202, align 1, !tbaa !6
  %204 = sext <32 x i8> %203 to <32 x i32>
  %205 = mul nsw <32 x i32> %204, %201
  %206 = add nsw <32 x i32> %205, %198
  %207 = getelementptr i8, ptr %143, i32 %53
  %208 = load <32 x i8>, ptr %207, align 1, !tbaa !6
  %209 = sext <32 x i8> %208 to <32 x i32>
  %210 = getelementptr i8, ptr %144, i32 %14
  %211 = load <32 x i8>, ptr %210, align 1, !tbaa !6
  %212 = sext <32 x i8> %211 to <32 x i32>
  %213 = mul nsw <32 x i32> %212, %209
  %214 = add nsw <32 x i32> %213, %206
  %215 = add nsw <32 x i32> %214, splat (i32 128)
  %216 = ashr <32 x i32> %215, splat (i32 8)
  %217 = tail call <32 x i32> @llvm.smax.v32i32(<32 x i32> %216, <32 x i32> splat (i32 -128))
  %218 = tail call <32 x i32> @llvm.smin.v32i32(<32 x i32> %217, <32 x i32> splat (i32 127))
  %219 = trunc nsw <32 x i32> %218 to <32 x i8>
  %220 = getelementptr i8, ptr %35, i32 %142
  store <32 x i8> %219, ptr %220, align 1, !tbaa !6
  %221 = add nuw i32 %142, 32
  %222 = icmp eq i32 %221, %21
  br i1 %222, label %223, label %141, !llvm.loop !12

223:
  br i1 %22, label %311, label %224

224:
  %225 = phi i32 [ 0, %32 ], [ %18, %138 ], [ %21, %223 ]
  br label %229

226:
  %227 = add nuw nsw i32 %24, 1
  %228 = icmp eq i32 %227, 4
  br i1 %228, label %29, label %23, !llvm.loop !13

229:
  %230 = phi i32 [ %309, %229 ], [ %225, %224 ]
  %231 = getelementptr i8, ptr %1, i32 %230
  %232 = getelementptr i8, ptr %2, i32 %230
  %233 = getelementptr i8, ptr %231, i32 %39
  %234 = load i8, ptr %233, align 1, !tbaa !6
  %235 = sext i8 %234 to i32
  %236 = load i8, ptr %232, align 1, !tbaa !6
  %237 = sext i8 %236 to i32
  %238 = mul nsw i32 %237, %235
  %239 = getelementptr i8, ptr %231, i32 %41
  %240 = load i8, ptr %239, align 1, !tbaa !6
  %241 = sext i8 %240 to i32
  %242 = getelementptr i8, ptr %232, i32 %6
  %243 = load i8, ptr %242, align 1, !tbaa !6
  %244 = sext i8 %243 to i32
  %245 = mul nsw i32 %244, %241
  %246 = add nsw i32 %245, %238
  %247 = getelementptr i8, ptr %231, i32 %43
  %248 = load i8, ptr %247, align 1, !tbaa !6
  %249 = sext i8 %248 to i32
  %250 = getelementptr i8, ptr %232, i32 %8
  %251 = load i8, ptr %250, align 1, !tbaa !6
  %252 = sext i8 %251 to i32
  %253 = mul nsw i32 %252, %249
  %254 = add nsw i32 %253, %246
  %255 = getelementptr i8, ptr %231, i32 %45
  %256 = load i8, ptr %255, align 1, !tbaa !6
  %257 = sext i8 %256 to i32
  %258 = getelementptr i8, ptr %232, i32 %9
  %259 = load i8, ptr %258, align 1, !tbaa !6
  %260 = sext i8 %259 to i32
  %261 = mul nsw i32 %260, %257
  %262 = add nsw i32 %261, %254
  %263 = getelementptr i8, ptr %231, i32 %47
  %264 = load i8, ptr %263, align 1, !tbaa !6
  %265 = sext i8 %264 to i32
  %266 = getelementptr i8, ptr %232, i32 %10
  %267 = load i8, ptr %266, align 1, !tbaa !6
  %268 = sext i8 %267 to i32
  %269 = mul nsw i32 %268, %265
  %270 = add nsw i32 %269, %262
  %271 = getelementptr i8, ptr %231, i32 %49
  %272 = load i8, ptr %271, align 1, !tbaa !6
  %273 = sext i8 %272 to i32
  %274 = getelementptr i8, ptr %232, i32 %11
  %275 = load i8, ptr %274, align 1, !tbaa !6
  %276 = sext i8 %275 to i32
  %277 = mul nsw i32 %276, %273
  %278 = add nsw i32 %277, %270
  %279 = getelementptr i8, ptr %231, i32 %37
  %280 = load i8, ptr %279, align 1, !tbaa !6
  %281 = sext i8 %280 to i32
  %282 = getelementptr i8, ptr %232, i32 %12
  %283 = load i8, ptr %282, align 1, !tbaa !6
  %284 = sext i8 %283 to i32
  %285 = mul nsw i32 %284, %281
  %286 = add nsw i32 %285, %278
  %287 = getelementptr i8, ptr %231, i32 %51
  %288 = load i8, ptr %287, align 1, !tbaa !6
  %289 = sext i8 %288 to i32
  %290 = getelementptr i8, ptr %232, i32 %13
  %291 = load i8, ptr %290, align 1, !tbaa !6
  %292 = sext i8 %291 to i32
  %293 = mul nsw i32 %292, %289
  %294 = add nsw i32 %293, %286
  %295 = getelementptr i8, ptr %231, i32 %53
  %296 = load i8, ptr %295, align 1, !tbaa !6
  %297 = sext i8 %296 to i32
  %298 = getelementptr i8, ptr %232, i32 %14
  %299 = load i8, ptr %298, align 1, !tbaa !6
  %300 = sext i8 %299 to i32
  %301 = mul nsw i32 %300, %297
  %302 = add nsw i32 %301, %294
  %303 = add nsw i32 %302, 128
  %304 = ashr i32 %303, 8
  %305 = tail call i32 @llvm.smax.i32(i32 range(i32 -8388608, 8388608) %304, i32 -128)
  %306 = tail call range(i32 -128, 128) i32 @llvm.smin.i32(i32 %305, i32 127)
  %307 = trunc nsw i32 %306 to i8
  %308 = getelementptr i8, ptr %35, i32 %230
  store i8 %307, ptr %308, align 1, !tbaa !6
  %309 = add nuw nsw i32 %230, 1
  %310 = icmp eq i32 %309, %6
  br i1 %310, label %311, label %229, !llvm.loop !14

311:
  %312 = add nuw nsw i32 %31, 1
  %313 = icmp eq i32 %312, 8
  br i1 %313, label %226, label %30, !llvm.loop !15
}

declare i32 @llvm.smin.i32(i32, i32) #1

declare i32 @llvm.smax.i32(i32, i32) #1

declare <128 x i32> @llvm.smax.v128i32(<128 x i32>, <128 x i32>) #1

declare <128 x i32> @llvm.smin.v128i32(<128 x i32>, <128 x i32>) #1

declare <32 x i32> @llvm.smax.v32i32(<32 x i32>, <32 x i32>) #1

declare <32 x i32> @llvm.smin.v32i32(<32 x i32>, <32 x i32>) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = !{!"branch_weights", i32 32, i32 96}
!12 = distinct !{!12, !8, !9, !10}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8, !10, !9}
!15 = distinct !{!15, !8}
